// Tells the kernel that a page is showing this widget, and answers whenever the kernel asks.
export default {
  render({ model }) {
    const say = (seen) => {
      try {
        model.send({ seen });
      } catch {
        // The kernel has gone, so there is nobody to tell.
      }
    };
    const answer = () => say(true);
    model.on("msg:custom", answer);
    answer();
    return () => {
      model.off("msg:custom", answer);
      say(false);
    };
  },
};
