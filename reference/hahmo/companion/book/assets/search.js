"use strict";

// Case, accents and punctuation do not count, so "paatos" finds "päätös", and "(4.14)" finds 4.14.
const plain = (text) =>
  (text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/\d+(\.\d+)+|[\p{L}\d]+/gu) ?? [])
    .join(" ");

const template = document.getElementById("result").content.firstElementChild;
const entries = ROWS.map((row) => {
  const item = template.cloneNode(true);
  Object.assign(item.querySelector("a"), { href: row.url, textContent: row.title });
  item.querySelector(".kind").textContent = row.kind;
  item.lastElementChild.innerHTML = row.html;
  return {
    item,
    names: row.names.map(plain),
    title: plain(`${row.names.join(" ")} ${row.title}`),
    text: plain(`${row.names.join(" ")} ${row.title} ${item.lastElementChild.textContent}`),
  };
});

// Finnish joins its words, so a word may match inside another. A number must match whole.
const holds = (text, word) => (/^\d/.test(word) ? text.split(" ") : text).includes(word);

function search(query) {
  const words = query.split(" ");
  const bestFirst = [
    ({ names }) => names.includes(query),
    ({ title }) => words.every((word) => title.split(" ").includes(word)),
    ({ title }) => words.every((word) => holds(title, word)),
    ({ text }) => words.every((word) => holds(text, word)),
  ];
  return [...new Set(bestFirst.flatMap((matches) => entries.filter(matches)))];
}

const input = document.getElementById("query");

function show() {
  const query = plain(input.value);
  const found = query ? search(query) : [];
  document.getElementById("results").replaceChildren(...found.map(({ item }) => item));
  const count = `${found.length} ${found.length === 1 ? "result" : "results"}`;
  const none = `Nothing matches “${input.value}”. Try fewer words, or only the stem of a word.`;
  document.getElementById("status").textContent = found.length ? count : input.value && none;
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", show);
// So that Back returns to these results.
document.getElementById("results").addEventListener("click", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
});
show();
