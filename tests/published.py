"""Holds an exercise against the answer that its source published."""

from tutor.grading.bank import Bank


def typed(part, answer):
    """A list gives the opening words of the options to pick, and a Boolean the verdict on a claim."""
    if isinstance(answer, bool):
        return f"{str(answer).lower()} {part.reasons.key}"
    if isinstance(answer, list):
        picked = [letter for letter, option in part.options.items() if option.text.startswith(tuple(answer))]
        assert len(picked) == len(answer)
        return "".join(picked)
    return answer


def assert_full_marks(name, words, answers, seeds):
    """On the first variant whose prompt has all the words."""
    exercise = Bank().find(name)
    question = next(q for q in map(exercise.question, range(seeds)) if all(word in q.prompt for word in words))
    assert exercise.file.source
    for number, answer in answers.items():
        part = question.parts[number - 1]
        mark = part.grade(typed(part, answer))
        assert mark.right, f"part {number}: {mark.feedback}"
