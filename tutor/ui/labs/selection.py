"""The model-selection lab: five ways to look at one sample."""

from collections.abc import Iterator
from typing import Any

from tutor.core.generalization.regularization import STRENGTHS
from tutor.core.generalization.sample import Sample
from tutor.core.generalization.selection import fold_count
from tutor.core.notation import rounded
from tutor.formats.experiments import SelectionLab
from tutor.ui.keys import Key
from tutor.ui.labs.experiment import RATES, Exhibit
from tutor.ui.labs.sampled import Sampled
from tutor.ui.labs.selection_exhibits import EXHIBITS, pruned
from tutor.ui.widgets.knobs import Knob, choice, ladder

_VIEWS = {
    "srm": "SRM",
    "validation": "validation",
    "regularization": "regularization",
    "pruning": "pruning",
    "scoreboard": "scoreboard",
}


class SelectionView(Sampled[SelectionLab]):
    def compute(self, lab: SelectionLab) -> Iterator[Exhibit]:
        return EXHIBITS[lab.view](lab)

    def adjusted(self, sample: Sample) -> dict[str, Any]:
        return {"visited": 0, "fold": 0}

    def knobs(self, lab: SelectionLab) -> list[Knob]:
        penalty = choice(
            "Penalty", lab.penalty, ("vc-agnostic", "vc-growth", "vc-rule-of-thumb"), self.setter("penalty")
        )
        loss = choice("Loss", lab.loss, ("logistic", "hinge"), self.setter("loss"))
        if lab.view == "validation":
            folds = fold_count(lab.scheme, len(lab.sample), lab.folds)
            own = [
                choice("Scheme", lab.scheme, ("hold-out", "k-fold", "leave-one-out"), self.setter("scheme")),
                *(
                    [ladder("Folds", lab.folds, (2, 3, 5, 10, 20), self.setter("folds"))]
                    if lab.scheme == "k-fold"
                    else []
                ),
                *(
                    [ladder("Fold", lab.fold % folds + 1, range(1, folds + 1), lambda n: self.set(fold=n - 1))]
                    if folds > 1
                    else []
                ),
            ]
        elif lab.view == "regularization":
            strengths = {str(i): rounded(STRENGTHS[i], 2) for i in reversed(range(len(STRENGTHS)))}
            own = [loss, choice("λ", str(lab.strength), strengths, lambda i: self.set(strength=int(i)))]
        elif lab.view == "pruning":
            nodes = len(pruned(lab.sample, lab.c, lab.delta)[1])
            visited = ladder("Node", min(lab.visited, nodes), range(nodes + 1), self.setter("visited"))
            own = [
                visited,
                ladder("c", lab.c, ("0", "0.05", "0.1", "0.15", "0.2", "0.25", "0.3", "0.5", "1"), self.setter("c")),
            ]
        else:
            own = [penalty, ladder("δ", lab.delta, RATES, self.setter("delta"))]
        return [choice("Show", lab.view, _VIEWS, self.setter("view")), *own, *self.sample_knobs(lab)]

    def lab_keys(self) -> list[Key]:
        if self.lab.view != "pruning" or self.scatter.cursor:
            return super().lab_keys()
        steps = [
            Key("n space", "next node", "Visit the next node", lambda: self.settings.knobs[1].turn(1)),
            Key("b", "", "Go back a node", lambda: self.settings.knobs[1].turn(-1)),
            Key("end", "finish", "Finish the pass", lambda: self.set(visited=len(self.lab.sample))),
            Key("home z", "", "Back to the grown tree", lambda: self.set(visited=0)),
        ]
        return [*steps, *super().lab_keys()]
