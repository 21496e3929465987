// Keeps one instance of a scripted component on its element, and gives it the newest data only.

// No clean-up is returned: Streamlit runs that of a superseded call at once, on the live instance.
function mounting(selector, Component) {
  const mounted = new WeakMap();
  return ({ parentElement, data: { edition, ...data }, setTriggerValue }) => {
    const root = parentElement.querySelector(selector);
    if (!root?.isConnected) return; // the examiner has moved to another page already
    const last = mounted.get(root);
    // Calls that waited for this script to load arrive in any order.
    if (last?.server === edition.server && last.number > edition.number) return;
    const component = last?.component ?? new Component(root);
    mounted.set(root, { component, ...edition });
    component.update(data, (value) => setTriggerValue("sent", value));
  };
}
