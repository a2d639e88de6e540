"""Every kind of lab, by the name under which it is saved."""

from tutor.formats import experiments, labs, unlabeled

KINDS: dict[str, type[labs.Lab]] = {
    shape.kind: shape
    for module in (labs, experiments, unlabeled)
    for shape in vars(module).values()
    if isinstance(shape, type) and issubclass(shape, labs.Lab) and "kind" in vars(shape)
}
