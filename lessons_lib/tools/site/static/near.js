/** Act once, when the element is within a screen of being seen. */
export function whenNear(element, act) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      act();
    },
    { rootMargin: "75% 0px" },
  );
  observer.observe(element);
}
