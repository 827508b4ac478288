// Every frame is already in the page. This only chooses which one shows.
function makeStepper(root) {
  const all = (selector) => root.querySelectorAll(selector);
  const last = Number(root.dataset.last);
  const destination = (word) => {
    const turn = Number(root.dataset.turn);
    return { first: 0, back: turn - 1, next: turn + 1, last }[word] ?? Number(word);
  };

  function go(word) {
    const turn = Math.max(0, Math.min(last, destination(word)));
    root.dataset.turn = turn;
    for (const part of all("[data-frame]")) part.classList.toggle("now", Number(part.dataset.frame) === turn);
    for (const piece of all(".piece")) {
      const [x, y] = piece.dataset.seats.split(" ")[turn].split(",");
      piece.style.transform = `translate(${x}px, ${y}px)`;
      piece.dataset.cell = piece.dataset.cells.split(" ")[turn];
      piece.classList.toggle("moved", piece.dataset.turns.split(" ").includes(String(turn)));
    }
    for (const die of all(".die")) die.setAttribute("aria-current", Number(die.dataset.go) === turn ? "step" : "false");
    // A button that is really disabled would lose the focus, and the arrow keys with it.
    for (const button of all(".buttons button")) {
      const target = destination(button.dataset.go);
      button.setAttribute("aria-disabled", target === turn || target < 0 || target > last);
    }
  }

  root.addEventListener("click", (event) => {
    const control = event.target.closest("[data-go]");
    if (control) go(control.dataset.go);
  });
  for (const die of all(".die")) die.disabled = false;
  go(root.dataset.turn);
  return { root, go };
}

// How much of its boards can be seen, below the buttons that stick to the top of the window.
function heightInView({ root }) {
  const top = Math.max(root.querySelector(".buttons").getBoundingClientRect().bottom, 0);
  const boxes = Array.from(root.querySelectorAll(".board"), (board) => board.getBoundingClientRect());
  return Math.max(...boxes.map((box) => Math.min(box.bottom, innerHeight) - Math.max(box.top, top)));
}

function buttonsInView({ root }) {
  const box = root.querySelector(".buttons").getBoundingClientRect();
  return box.bottom > 0 && box.top < innerHeight;
}

// In pixels. A thinner strip of a board shows no move.
const LEAST_IN_VIEW = 60;
const boardInView = (stepper) => heightInView(stepper) >= LEAST_IN_VIEW;
const steppers = Array.from(document.querySelectorAll(".replay"), makeStepper);

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const seen = steppers.filter((stepper) => boardInView(stepper) || buttonsInView(stepper));
  const focused = seen.find((stepper) => stepper.root.contains(event.target));
  // Home and End scroll the page, unless the reader is plainly in a play.
  const word = { ArrowLeft: "back", ArrowRight: "next", ...(focused && { Home: "first", End: "last" }) }[event.key];
  if (!word || !seen.length) return;
  const stepper = focused ?? seen.reduce((a, b) => (heightInView(b) > heightInView(a) ? b : a));
  stepper.go(word);
  // A board that is not yet wholly in view is brought up. Past it, the reader follows the table of moves.
  const isCut = stepper.root.querySelector(".board").getBoundingClientRect().bottom > innerHeight;
  if (isCut && stepper.root.getBoundingClientRect().top > 0) stepper.root.scrollIntoView();
  event.preventDefault();
});
