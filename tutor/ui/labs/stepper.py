"""One stepper for every algorithm: forward, back, play, jump, and "guess first"."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual.timer import Timer

from tutor.core.errors import InputError
from tutor.formats.labs import SteppedLab
from tutor.grading.arithmetic import whole_number
from tutor.ui.base import changed_keys
from tutor.ui.dialogs import Field
from tutor.ui.keys import Key
from tutor.ui.labs.base import LabView, R
from tutor.ui.widgets.paper import Line

S = TypeVar("S", bound=SteppedLab)


class Stepper(LabView[S, R]):
    """`lab.step` rounds are over. While guessing, the next round is on show with its outcome hidden."""

    _player: Timer | None = None
    _asking = False
    posed: tuple[str, ...] = ("_asking",)
    ASKING = {"_asking": True}
    """The pose in which the next round is on show without its outcome."""
    looks_ahead = True
    """Whether it shows the coming round's input while asking. Otherwise the last round stays up."""
    question = "what will the learner predict? Press 1 or 0."

    def prediction(self, result: R, round_: int) -> int:
        """What the learner predicts in this round, counted from 1."""
        raise NotImplementedError

    def last_answer(self) -> int | None:
        """The right guess for the round just played."""
        over = self.lab.step and not self.asking(self.lab)
        return self.prediction(self.result, self.lab.step) if over and self.result is not None else None

    def round_name(self, round_: int) -> str:
        return f"Round {round_}"

    def question_for(self, round_: int) -> str:
        return self.question

    def slip(self, result: R, round_: int) -> str:
        """The likely cause of a wrong guess at this round, if one stands out."""
        return ""

    def asking(self, lab: S) -> bool:
        """Whether the screen is waiting for a guess. Right after one, it shows that round's outcome instead."""
        return lab.guessing and lab.step < lab.rounds and (self._asking or not lab.step)

    def position(self, lab: S) -> str:
        if self.asking(lab) and not self.looks_ahead:
            return f"before round {lab.step + 1}"
        return f"round {lab.step + self.asking(lab)} of {lab.rounds}"

    def guess_line(self, lab: S, result: R) -> list[Line]:
        """How the guess for the round on show fared, if there was one."""
        guesses = dict(lab.guesses)
        if not lab.guessing or lab.step not in guesses or self.asking(lab):
            return []
        score = sum(self.prediction(result, t) == guess for t, guess in guesses.items())
        right = self.prediction(result, lab.step) == guesses[lab.step]
        verdict = ("✓ You guessed right", "good.bold") if right else (f"✗ You guessed {guesses[lab.step]}", "bad.bold")
        return [Text.assemble(verdict, (f" ({score} of {len(guesses)}). ", "muted"))]

    def tell(self, lab: S, result: R, *sentences: str) -> None:
        """Say what happened in the round on show, or ask for the guess."""
        if self.asking(lab):
            self.say(Text(f"{self.round_name(lab.step + 1)}: {self.question_for(lab.step + 1)}", "accent.bold"))
        elif not lab.step:
            how = "Press → for the first round, or g to guess each prediction first."
            self.say("No round has been played yet." if self.mirrored else how, Text(lab.note, "muted"))
        else:
            self.say(Text.assemble(*self.guess_line(lab, result), " ".join(sentences)))

    def stepper_keys(self) -> list[Key]:
        lab = self.lab
        guesses = [Key(str(y), "answer", "Guess the prediction", partial(self.guess, y), "1 0") for y in (1, 0)]
        return [
            *([guesses[0], replace(guesses[1], label="", help="")] if self.asking(lab) else []),
            Key("right n", "next", "Next round", self.forward),
            Key("left b", "back", "Previous round", lambda: self.go(self.lab.step - (not self.asking(self.lab)))),
            Key("space", "pause" if self._player else "play", "Play or pause", self.play),
            Key(
                "g",
                "stop guessing" if lab.guessing else "guess",
                "Guess each prediction before it is shown",
                self.toggle_guessing,
            ),
            Key("j", "", "Jump to a round", self.ask_round),
            Key("home z", "", "Back to the start", partial(self.go, 0)),
            Key("end", "", "On to the last round", lambda: self.go(self.lab.rounds)),
        ]

    def go(self, step: int, asking: bool = False, merge: bool = False) -> None:
        self._asking = asking
        if (step := max(0, min(step, self.lab.rounds))) != self.lab.step:
            self.set(merge, step=step)
        else:
            self.redraw()

    def forward(self) -> None:
        if self.asking(self.lab):
            raise InputError("Guess first: press 1 or 0. Or press g to stop guessing.")
        self.go(self.lab.step + (not self.lab.guessing), asking=self.lab.guessing)

    def guess(self, label: int) -> None:
        self._asking = False
        guesses = dict(self.lab.guesses) | {self.lab.step + 1: label}
        self.set(step=self.lab.step + 1, guesses=tuple(sorted(guesses.items())))

    def toggle_guessing(self) -> None:
        self.pause()
        self._asking = True
        self.set(
            guessing=not self.lab.guessing,
            guesses=(),
            step=self.lab.step % max(1, self.lab.rounds) if not self.lab.guessing else self.lab.step,
        )

    def play(self) -> None:
        if self._player:
            self.pause()
            return
        self.set(guessing=False, step=self.lab.step % max(1, self.lab.rounds))
        self._player = self.set_interval(0.9 if self.lab.rounds <= 20 else 0.15, self.tick)
        self.tick()

    def tick(self) -> None:
        if not self.jobs.busy:
            self.go(self.lab.step + max(1, self.lab.rounds // 200), merge=self.lab.step > 0)
        if self.lab.step == self.lab.rounds:
            self.pause()

    def pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
            changed_keys(self)

    def left(self) -> None:
        self.pause()
        super().left()

    def ask_round(self) -> None:
        fields = [Field("Round", str(self.lab.step))]
        self.ask("Jump", fields, lambda text: self.go(whole_number(text, "The round", 0, self.lab.rounds)))
