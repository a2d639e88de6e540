"""Be the learner, against a perfect adversary."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual.widget import Widget

from tutor.core.bits import first
from tutor.core.errors import InputError
from tutor.core.notation import plain, plural
from tutor.core.online.duel import Duel, duel
from tutor.formats.labs import DuelLab
from tutor.formats.opening import restarted
from tutor.ui.keys import Key
from tutor.ui.labs.arena import ArenaView, Space, arena_of
from tutor.ui.labs.wording import meter, outcome
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.scene import Edits


@dataclass(frozen=True)
class Fought:
    space: Space
    game: Duel
    opt: int
    survivor: str


class DuelView(ArenaView[DuelLab, Fought]):
    def panels(self) -> list[Widget]:
        self.board = Paper(classes="panel padded reading")
        return [self.stage, self.board]

    def compute(self, lab: DuelLab) -> Fought:
        arena = arena_of(lab)
        game = duel(arena, lab.predictions)
        return Fought(Space.of(arena, game.space), game, arena.opt, arena.name(first(game.space)))

    def draw(self, lab: DuelLab, fought: Fought) -> None:
        game = fought.game
        self.show_space(lab, fought.space, Edits(), current=game.question)
        self.board.caption("Review" if game.question is None else "Your prediction")
        self.board.paint(partial(self.review if game.question is None else self.question, fought))
        if game.question is not None:
            self.say(
                f"The adversary can always force Opt = {fought.opt}. Can you hold it to that?", Text(lab.note, "muted")
            )
        else:
            perfect = game.mistakes == fought.opt
            verdict = (
                "Perfect play: no learner does better."
                if perfect
                else f"Perfect play makes {fought.opt}. Press z to try again."
            )
            self.say(
                Text(f"{plural(game.mistakes, 'mistake')}. {verdict}", "good.bold" if perfect else "notice"),
                Text(f"The target was {fought.survivor}.", "muted"),
            )

    def question(self, fought: Fought, width: int, height: int) -> Iterator[Line]:
        arena, game = fought.space.arena, fought.game
        instance = game.question or 0
        yield from (row("Mistakes ", meter(game.mistakes, fought.opt)), "")
        yield row("What is the label of ", (arena.table.instances[instance], "notice.bold"), "?")
        for label, side in reversed(list(enumerate(arena.sides(game.space, instance)))):
            support = plural(side.bit_count(), "hypothesis says", "hypotheses say")
            yield self.board.link(row((f" {label} ", "accent.chip"), f" {support} so"), partial(self.predict, label))
        yield ""
        yield from self.history(arena, [(e.instance, e.prediction, e.label) for e in game.exchanges], height - 6)

    def review(self, fought: Fought, width: int, height: int) -> Iterator[Line]:
        yield from (row("Mistakes ", meter(fought.game.mistakes, fought.opt)), "")
        for t, e in enumerate(fought.game.exchanges, 1):
            yield row(
                (f"{t:2}. ", "muted"),
                plain(fought.space.arena.table.instances[e.instance], 10) + "  ",
                outcome(e.prediction, e.label),
            )
            if e.better is not None:
                yield Text(f"    {e.better} was better: Opt is {e.depths[e.better]} on", "notice")
                yield Text(f"    that side, {e.depths[e.prediction]} on yours.", "notice")
        if all(e.better is None for e in fought.game.exchanges):
            yield from ("", Text("No round had a better prediction.", "good"))

    def lab_keys(self) -> list[Key]:
        return [
            Key(
                "1",
                "" if self.result and self.result.game.question is None else "predict",
                "Make your prediction",
                partial(self.predict, 1),
                "1 0",
            ),
            Key("0", "", "", partial(self.predict, 0)),
            *self.class_keys(),
            Key("z", "restart", "Start again", lambda: self.change(restarted(self.lab))),
        ]

    def predict(self, label: int) -> None:
        if self.result and self.result.game.question is None:
            raise InputError("The game is over: one hypothesis is left. Press z to play again.")
        self.set(predictions=(*self.lab.predictions, label))
