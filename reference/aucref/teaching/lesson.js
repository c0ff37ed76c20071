// Shows one of the stops that Python worked out. Nothing about the AUC is computed here.
const byId = (id) => document.getElementById(id);
const stops = JSON.parse(byId("stops").textContent);
const slider = byId("slider");

function show(index) {
  const { texts, attributes } = stops[index];
  slider.value = index;
  slider.setAttribute("aria-valuetext", `${texts.threshold}: TPR ${texts.tpr}, FPR ${texts.fpr}`);
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  for (const [id, values] of Object.entries(attributes)) {
    for (const [name, value] of Object.entries(values)) byId(id).setAttribute(name, value);
  }
}

// Pressing or dragging in a picture picks the stop that is nearest there.
function follow(picture, distance) {
  const move = (event) => {
    if (event.buttons !== 1) return;
    const onScreen = new DOMPoint(event.clientX, event.clientY);
    const pointer = onScreen.matrixTransform(picture.getScreenCTM().inverse());
    const distances = stops.map((stop) => distance(stop.attributes, pointer));
    show(distances.indexOf(Math.min(...distances)));
  };
  picture.addEventListener("pointerdown", move);
  picture.addEventListener("pointermove", move);
  picture.addEventListener("click", () => slider.focus({ preventScroll: true }));
}

follow(byId("scores"), ({ cut }, { x }) => Math.abs(cut.x1 - x));
follow(byId("roc"), ({ point }, { x, y }) => Math.hypot(point.cx - x, point.cy - y));
slider.addEventListener("input", () => show(slider.valueAsNumber));
show(slider.valueAsNumber);
