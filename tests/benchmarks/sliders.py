"""How long a slider's move keeps the browser busy, once its frames have loaded."""

import statistics

from benchmarks.timing import table
from support.book import CHAPTERS, ROOT
from support.viewing import chromium

# From the start of a frame, through the handler, style, layout and paint, to the next task.
MOVES = """async input => {
  const times = [];
  for (let position = 0; position <= input.max; position++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = position;
    input.dispatchEvent(new Event("input"));
    await new Promise(painted => {
      const channel = new MessageChannel();
      channel.port1.onmessage = painted;
      channel.port2.postMessage(null);
    });
    times.push(performance.now() - start);
  }
  return times;
}"""

rows = [["Slider", "Frames", "Median frame", "Slowest frame"]]
with chromium() as browser:
    page = browser.new_page()
    for name in (chapter.removesuffix(".md") for chapter in CHAPTERS):
        page.goto((ROOT / "site" / name / "index.html").as_uri())
        for control in page.get_by_role("slider").all():
            control.focus()
            page.wait_for_function("[...document.scripts].some(script => script.frames)")
            passes = [control.evaluate(MOVES) for _ in range(3)]
            times = [statistics.median(frame) for frame in zip(*passes, strict=True)]
            moves = [f"{time:.1f} ms" for time in (statistics.median(times), max(times))]
            rows.append([name, str(len(times)), *moves])
table(*rows)
