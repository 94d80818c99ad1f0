// Tells the kernel that a page is showing this widget, and answers whenever the kernel asks.
export default {
  render({ model, el }) {
    const say = (seen) => {
      try {
        model.send({ seen });
      } catch {
        // The kernel has gone, so there is nobody to tell.
      }
    };
    // In a collapsed output or a hidden tab, it has no size.
    const answer = () => el.offsetWidth && say(true);
    const sizes = new ResizeObserver(answer);
    model.on("msg:custom", answer);
    sizes.observe(el);
    return () => {
      sizes.disconnect();
      model.off("msg:custom", answer);
      say(false);
    };
  },
};
