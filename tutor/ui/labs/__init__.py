"""A view for each kind of lab. Each is imported when first opened, to keep start-up short."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.formats.labs import Lab
    from tutor.ui.labs.base import LabView

_VIEWS = {
    "shatter": "shatter.ShatterView",
    "shatter-game": "game.GameView",
    "advice": "advice.AdviceView",
    "ambush": "ambush.AmbushView",
    "find-s": "find_s.FindSView",
    "version-space": "version_space.VersionSpaceView",
    "race": "race.RaceView",
    "mistake-tree": "tree.TreeView",
    "adversary": "adversary.AdversaryView",
    "duel": "duel.DuelView",
    "em-table": "em_table.TableView",
    "em-digits": "em_digits.DigitsView",
    "co-training": "cotraining.CoTrainingView",
    "coupled": "coupled.CoupledView",
    "overfit": "overfit.OverfitView",
    "selection": "selection.SelectionView",
    "bound": "calculator.CalculatorView",
    "derivation": "derivation.DerivationView",
    "pac-experiment": "pac.ExperimentView",
    "learnability": "pac.LearnabilityView",
    "vc-experiment": "vc.VcView",
}


def view_for(lab: "Lab") -> "LabView[Any, Any]":
    module, name = _VIEWS[lab.kind].split(".")
    view: LabView[Any, Any] = getattr(import_module(f"{__name__}.{module}"), name)(lab)
    return view
