// Added to the end of the page's own script, which has no settings for these.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const lastPictures = new Map();
  let newest = null;

  // The page counts each picture as a warning, because it was not checked in a separate process.
  document.getElementById("inspector-count").style.display = "none";

  // The page adds a picture before it has fetched it. Until then, show the one that it replaces.
  function coverUntilLoaded(image) {
    const id = image.closest("[data-message-id]").dataset.messageId;
    const cover = document.createElement("canvas");
    const last = lastPictures.get(id);
    cover.className = image.className;
    cover.width = image.getAttribute("width") ?? last?.naturalWidth ?? 620;
    cover.height = image.getAttribute("height") ?? last?.naturalHeight ?? 626;
    if (last) cover.getContext("2d").drawImage(last, 0, 0, cover.width, cover.height);
    image.style.display = "none";
    image.before(cover);
    image.addEventListener("load", () => {
      lastPictures.set(id, image);
      image.style.display = "";
      cover.remove();
    });
  }

  new MutationObserver(() => {
    for (const image of list.querySelectorAll("img.gallery-image:not([src])")) {
      if (image.style.display !== "none") coverUntilLoaded(image);
    }
    const last = [...list.querySelectorAll("[data-message-id]")].at(-1)?.dataset.messageId;
    if (last !== newest) {
      newest = last;
      requestAnimationFrame(() => timeline.scrollTo(0, timeline.scrollHeight));
    }
  }).observe(list, { childList: true, subtree: true });
}
