"""The command and the test that the architecture page shows."""

import re
from pathlib import Path

_PAGE = Path(__file__).parents[2] / "docs/architecture.md"


async def test_the_architecture_pages_examples_work(kit, boards, fake_context):
    example = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", _PAGE.read_text(), re.DOTALL)), example)
    [test] = [found for name, found in example.items() if name.startswith("test_")]
    await test(kit, fake_context)
    kit.parts.add(example["MODES"], example["PURE"])
    board = await fake_context().run(example["PureCog"](kit, boards).pure)
    assert "01" in board.buttons and "Hint" not in board.buttons
