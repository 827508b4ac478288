"use strict";

document.documentElement.classList.add("scripted");

// The text is kept as JSON, since what the page shows of it may be folded or have its controls spelt out.
for (const button of document.querySelectorAll("[data-copy]")) {
  let timer;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(JSON.parse(button.dataset.copy));
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not copied";
    }
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

// An unfolded text scrolls in its own box, which opens on the difference.
for (const fold of document.querySelectorAll(".pane details")) {
  fold.addEventListener("toggle", () => {
    const box = fold.querySelector(".text");
    const mark = box.querySelector("mark");
    if (fold.open && mark) box.scrollTop += mark.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
  });
}
