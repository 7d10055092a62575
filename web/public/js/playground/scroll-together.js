// Views that scroll as one, so that they can still be compared line by line.

/**
 * @param {HTMLElement} container
 * @param {string} selector Of the views in it.
 */
export function scrollTogether(container, selector) {
  /** @type {WeakSet<Element>} A shorter view stops early, and its own event must not pull the others back. */
  const followers = new WeakSet();

  /** @param {Event} event */
  function follow({ target }) {
    if (!(target instanceof Element) || !target.matches(selector) || followers.delete(target)) return;
    for (const view of container.querySelectorAll(selector)) {
      const { scrollLeft, scrollTop } = view;
      if (view !== target) view.scrollTo(target.scrollLeft, target.scrollTop);
      if (view.scrollLeft !== scrollLeft || view.scrollTop !== scrollTop) followers.add(view);
    }
  }

  container.addEventListener("scroll", follow, { capture: true });
}
