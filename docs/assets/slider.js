// Shows frames that Python drew. They load on first use, as a script, which also works from file://.
for (const slider of document.querySelectorAll(".slider")) {
  const input = slider.querySelector("input");
  const status = slider.querySelector(".slider-status");
  let script = null;

  const show = (position = input.value) => {
    const frame = script?.frames?.[position];
    if (!frame) return;
    slider.querySelector(".slider-frame").innerHTML = frame.svg;
    slider.querySelector(".slider-readouts").innerHTML = frame.readouts;
    // A screen reader speaks this on every move.
    input.setAttribute("aria-valuetext", frame.spoken);
  };

  const load = () => {
    if (script) return;
    script = document.createElement("script");
    script.src = slider.dataset.frames;
    script.onload = () => {
      status.textContent = "";
      show();
    };
    script.onerror = () => {
      script = null;
      input.value = input.defaultValue;
      status.textContent = "The other frames could not be loaded. Move the slider to try again.";
    };
    document.head.append(script);
  };

  for (const event of ["pointerdown", "focus", "input"]) input.addEventListener(event, load);
  input.addEventListener("input", () => show());
  // The text beside the figure describes the default frame.
  addEventListener("beforeprint", () => show(input.defaultValue));
  addEventListener("afterprint", () => show());
}
