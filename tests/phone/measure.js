// Takes the place of the preview page's own script: draws messages with simcord's renderer.
import { renderMessage } from "./messages.js";

const app = document.getElementById("preview-app");
const list = document.getElementById("channel-message-list");
document.body.dataset.managedCapture = "true";
document.getElementById("channel-layout").hidden = false;
app.style.setProperty("--preview-height", "2400px");
document.getElementById("channel-timeline").style.scrollbarWidth = "none";

// Each line of the source text, with the number of lines that it takes on the screen.
function linesOf(root) {
  const lines = [];
  for (const block of root.querySelectorAll(".text-display :is(p, .markdown-heading)")) {
    let nodes = [];
    const end = () => {
      if (nodes.length) lines.push(lineOf(nodes));
      nodes = [];
    };
    for (const node of block.childNodes) {
      if (node.nodeName === "BR" || node.nodeName === "SMALL") end();
      if (node.nodeName === "SMALL") lines.push(lineOf([...node.childNodes]));
      else if (node.nodeName !== "BR") nodes.push(node);
    }
    end();
  }
  return lines;
}

function lineOf(nodes) {
  const range = document.createRange();
  range.setStartBefore(nodes[0]);
  range.setEndAfter(nodes.at(-1));
  const first = nodes.find((node) => node.textContent);
  return {
    text: range.toString(),
    is_item: first?.nodeName === "CODE" || nodes[0].parentElement.closest("li") !== null,
    wraps: range.getBoundingClientRect().height > 34, // A line is 24 px at most, and two are 38.
  };
}

const addresses = new Map();

function addressOf(picture) {
  if (!addresses.has(picture)) {
    const bytes = Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0));
    addresses.set(picture, URL.createObjectURL(new Blob([bytes])));
  }
  return addresses.get(picture);
}

async function draw({ message, pictures, options }) {
  const loadAsset = (id) => addressOf(pictures[id]);
  const article = document.createElement("article");
  article.className = "channel-message";
  list.append(article);
  await Promise.all(renderMessage(article, message, { ...options, loadAsset }).pendingMedia);
  return article;
}

function measure(article) {
  const whole = article.getBoundingClientRect();
  const boxOf = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left - whole.left, top - whole.top, right - whole.left, bottom - whole.top];
  };
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  return {
    height: whole.height,
    rows: all(article, ".component-row").map((row) => all(row, ".component-button").map(boxOf)),
    pictures: all(article, ".gallery-image").map(boxOf),
    lines: linesOf(article),
    scrolls_sideways: all(article, "pre").some((pre) => pre.scrollWidth > pre.clientWidth),
  };
}

window.drawAll = async (given, width) => {
  app.style.setProperty("--preview-width", `${width}px`);
  list.replaceChildren();
  const articles = await Promise.all(JSON.parse(given).map(draw));
  list.getBoundingClientRect(); // Laying them out is what asks for their fonts.
  await document.fonts.ready;
  return JSON.stringify(articles.map(measure));
};
