// Conveniences only: every page and form works without this script.
"use strict";

const LOCAL_TIME = new Intl.DateTimeFormat(undefined, {dateStyle: "medium", timeStyle: "short"});
const REFRESH_MILLIS = 1500;

function enhance(root) {
  for (const time of root.querySelectorAll("time")) {
    const instant = new Date(time.dateTime);
    if (!Number.isNaN(instant.getTime())) {
      time.title = time.dateTime;
      time.textContent = LOCAL_TIME.format(instant);
    }
  }
  // Browsers open the clipboard only to HTTPS and to loopback.
  for (const button of navigator.clipboard ? root.querySelectorAll("[data-copy]") : []) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(button.previousElementSibling.textContent);
      button.textContent = "Copied";
    });
  }
}

/** Numbers an editor's lines, and goes to the line of its error. */
function numberLines(editor) {
  const numbers = document.createElement("pre");
  numbers.ariaHidden = "true";
  editor.before(numbers);
  const faulty = Number(editor.dataset.line);
  const update = () => {
    numbers.replaceChildren(...editor.value.split("\n").map((_, index) => {
      const number = document.createElement(index + 1 === faulty ? "mark" : "span");
      number.textContent = index + 1;
      return number;
    }));
    numbers.scrollTop = editor.scrollTop;
  };
  editor.addEventListener("input", update);
  editor.addEventListener("scroll", () => numbers.scrollTop = editor.scrollTop);
  update();
  const mark = numbers.querySelector("mark");
  if (mark) {
    const start = editor.value.split("\n", faulty - 1).reduce((sum, line) => sum + line.length + 1, 0);
    editor.setSelectionRange(start, start);
    editor.scrollTop = mark.offsetTop - editor.clientHeight / 2;
  }
}

/** Fetches the page again while it shows work that has not finished. */
async function followProgress(live) {
  while (live.querySelector("[data-unfinished]")) {
    await new Promise(resume => setTimeout(resume, REFRESH_MILLIS));
    const reply = document.hidden ? null : await fetch(location.href).catch(() => null);
    if (reply?.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      live.replaceChildren(...page.getElementById("live").childNodes);
      enhance(live);
    } else if (reply && reply.status < 500) {
      return;
    }
  }
}

enhance(document);
document.querySelectorAll(".editor textarea").forEach(numberLines);
document.querySelectorAll("#live").forEach(followProgress);
document.querySelector(".tabs [aria-current]")?.scrollIntoView({block: "nearest", inline: "center"});

document.addEventListener("keydown", event => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[type=search]")?.focus();
  }
});
