"""Turns an exercise's three cells into an editor and a folded solution."""

import json
from html import escape

from docutils import nodes

from tools.exercises import Exercise
from tools.site.markup import wrap

SECONDS, SECONDS_TO_TRAIN = 5, 60  # how long an answer may run, without and with a finale
TOOLS = """
<p class="wnn-keys">Shift+Enter checks. Tab indents; to leave, press Escape and then Tab.</p>
<div class="wnn-tools">
<button class="wnn-button wnn-primary" data-part="run">Check</button>
<button class="wnn-button" data-part="stop" hidden>Stop</button>
<button class="wnn-button wnn-touch" data-part="outdent" aria-label="Unindent">⇤</button>
<button class="wnn-button wnn-touch" data-part="indent" aria-label="Indent">⇥</button>
<span data-part="solved"></span>
<button class="wnn-button" data-part="undo" hidden>Undo</button>
<button class="wnn-quiet" data-part="restore">Start over</button>
</div>
<div data-part="warning" role="alert"></div>
<div data-part="result" role="status"></div>
<details data-part="versions" hidden></details>
<pre data-part="printed-code"></pre>
"""


def make_editable(
    exercise: Exercise, stub: nodes.Element, check: nodes.Element, solution: nodes.Element
) -> None:
    """The stub stays, for where the editor cannot run."""
    name, last_step = exercise.name, exercise.check.finale is not None
    spec = {
        "cell": exercise.index,
        "check": exercise.check_source,
        "earlier": [step.name for step in exercise.check.earlier],
        "exports": list(exercise.check.exports),
        "seconds": SECONDS_TO_TRAIN if last_step else SECONDS,
        "solution": exercise.stub[: exercise.stub.index(f"def {name}(")] + exercise.solution,
    }
    editor = (
        f'<div id="exercise-{name}" data-exercise="{name}" data-spec="{escape(json.dumps(spec))}">'
        f'<textarea data-part="code" aria-label="Your code for {name}" spellcheck="false" '
        'wrap="off" autocomplete="off" autocapitalize="off" autocorrect="off">'
        f"{escape(exercise.stub)}</textarea>{TOOLS}</div>"
    )
    wrap(stub, f'{editor}<div class="wnn-stub">', "</div>")
    check.parent.remove(check)

    code, *printed = solution.findall(nodes.literal_block)
    code.replace_self(nodes.literal_block(exercise.solution, exercise.solution, language="python"))
    for block in printed:
        block.parent.remove(block)
    take = f'<button class="wnn-button" data-take="{name}">Use this solution</button>'
    wrap(solution, '<details class="wnn-solution"><summary>Solution</summary>', f"{take}</details>")
