"""Redraws the README's pictures from the running app: `make pictures`."""

import asyncio
import re
import tempfile
from pathlib import Path

from tutor.formats.prepared import prepared
from tutor.ui.app import TutorApp
from tutor.ui.desk import Desk

PICTURES = {"shattering": "shattering/xor", "overfitting": "overfitting/noise"}


async def main() -> None:
    for name, lab in PICTURES.items():
        with tempfile.TemporaryDirectory() as folder:
            app = TutorApp(Desk(Path(folder)), prepared(lab))
            async with app.run_test(size=(80, 24)) as pilot:
                for _ in range(3):
                    await pilot.pause()
                    await app.workers.wait_for_complete()
                svg = re.sub(r"@font-face\s*{.*?}", "", app.export_screenshot(), flags=re.S)
            app.desk.store.close()
        (Path(__file__).parent.parent / "assets/pictures" / f"{name}.svg").write_text(svg, "utf-8")


asyncio.run(main())
