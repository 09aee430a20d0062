// A slider chooses among frames that glmviz has drawn. Nothing is computed here.
for (const figure of document.querySelectorAll("figure")) {
  const sliders = [...figure.querySelectorAll("input")];

  // Writes a slider's value beside it, and returns its frame.
  const read = (slider) => {
    const [frame, text] = JSON.parse(slider.dataset.stops)[slider.value];
    slider.setAttribute("aria-valuetext", text);
    slider.nextElementSibling.textContent = text;
    return frame;
  };

  for (const slider of sliders) {
    slider.disabled = false;
    slider.addEventListener("input", () => {
      // A frame varies one slider, so any other goes back to where it began.
      for (const other of sliders.filter((each) => each !== slider)) {
        other.value = other.defaultValue;
        read(other);
      }
      const frame = read(slider);
      for (const part of figure.querySelectorAll("[data-frames]")) {
        part.hidden = !part.dataset.frames.split(" ").includes(frame);
      }
    });
  }
}
