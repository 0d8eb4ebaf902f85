"use strict";

// A slider only chooses among frames that were drawn when the book was written.
for (const slider of document.querySelectorAll(".slider")) {
  const input = slider.querySelector("input");
  const image = slider.parentElement.querySelector("img");
  const frames = slider.querySelector("template").content.children;
  const show = () => {
    const frame = frames[input.value];
    image.src = image.parentElement.href = frame.getAttribute("src");
    image.alt = frame.alt;
    slider.querySelector("output").value = frame.title;
    input.setAttribute("aria-valuetext", frame.title);
  };
  input.addEventListener("input", show);
  input.hidden = false;
  show();
}

// A link to a folded function unfolds it.
const unfold = () => document.querySelector("details:target")?.setAttribute("open", "");
addEventListener("hashchange", unfold);
addEventListener("load", unfold);
