"""A line typed where a lesson asks for a sentence. Many sentences start like a command, so the learner is asked."""

from collections.abc import Callable

from linreg_core.lessons.goals import is_sentence
from tui.framework.dialog import Dialog, Option
from tui.workbench.scene import Workbench


def question(scene: Workbench, line: str, name: str, rest: str, run: Callable[[str], None]) -> Dialog | None:
    """None if the line can only be a command. It starts with the command `name`, if any, which `rest` follows."""
    card = scene.display.card
    if not (card and card.is_open and card.step.kind == "sentence") or line.casefold().split()[0] == "answer":
        return None
    if not rest and (line.casefold() == name or not is_sentence(line)):
        return None

    def accept(choice: str) -> None:
        if choice == "command":
            scene.lesson.draft = earlier
            run(line)
        elif choice == "answer":
            run(f"answer {line}")
        else:
            scene.say("Not handed in. Type answer to come back to it.")

    earlier, scene.lesson.draft = scene.lesson.draft, line  # so that it is kept however the question is left
    options = [Option("answer", "Yes, hand it in"), Option("", "No, keep it as a draft")]
    options += [Option("command", f"Run the command {name}")] if name else []
    return Dialog("Is that your answer?", accept, "It cannot be taken back.", None, lambda _: options)
