// Views describe elements with `h`, and `render` changes only what differs from the last description.
// Elements therefore keep their focus, scroll position and open state. Strings only ever become text nodes.

/**
 * Attributes, and: `key` to tell siblings apart, `style` as an object, `onEVENT` listeners,
 * `ref` to be handed the new element, and a field's `value` or `checked`. With `fills`, a value that comes late is
 * put into an empty field even if that has the focus.
 * @typedef {Record<string, any>} Props
 * @typedef {{ tag: string, props: Props, children: Child[] }} View
 * @typedef {View | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | { [index: number]: Child }} Child Lists may nest.
 * @typedef {{ key: string, node: Element | Text, props: Props, hasChildren: boolean }} Mounted
 */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "ref", "style", "value", "checked", "fills"]);

/** @type {WeakMap<Element, Mounted[]>} */
const mountedIn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, as in `button.primary`. The default tag is `div`.
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag, ...names] = selector.split(".");
  if (props?.class) names.push(props.class);
  return { tag: tag || "div", props: { ...props, class: names.join(" ") || null }, children };
}

/**
 * Makes `parent` hold these children. An element that is described with none is left alone inside,
 * so it can be the `parent` of another `render`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const stale = new Map((mountedIn.get(parent) ?? []).map((mounted) => [mounted.key, mounted]));
  const wanted = keyed(children).map(([key, view]) => {
    const mounted = stale.get(key) ?? { key, node: create(view, parent), props: {}, hasChildren: false };
    return { mounted, view, isNew: !stale.delete(key) };
  });
  // Removing first spares the survivors a move, which would cost them their focus.
  for (const { node } of stale.values()) node.remove();
  mountedIn.set(
    parent,
    wanted.map(({ mounted }) => mounted),
  );

  let cursor = parent.firstChild;
  for (const { mounted, view, isNew } of wanted) {
    const { node } = mounted;
    if (node === cursor) cursor = node.nextSibling;
    else parent.insertBefore(node, cursor);
    if (typeof view !== "string") patch(mounted, view, isNew);
    else if (node.nodeValue !== view) node.nodeValue = view;
  }
}

/**
 * Flattens children. One with no key goes by its place, gaps included, so a condition does not shift its siblings.
 * @param {Child[]} children
 */
function keyed(children) {
  /** @type {Map<string, View | string>} */
  const found = new Map();
  /** @param {Child[]} list @param {string} path */
  const visit = (list, path) =>
    list.forEach((child, index) => {
      if (Array.isArray(child)) visit(child, `${path}${index}.`);
      else if (typeof child === "string" || typeof child === "number") found.set(`${path}${index}`, String(child));
      else if (child && "tag" in child) {
        let key = `${path}${child.tag}:${child.props.key ?? `#${index}`}`;
        while (found.has(key)) key += "'";
        found.set(key, child);
      }
    });
  visit(children, "");
  return [...found];
}

/** @param {View | string} view @param {Element} parent */
function create(view, parent) {
  if (typeof view === "string") return document.createTextNode(view);
  const isSvg = view.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
}

/** @param {Mounted} mounted @param {View} view @param {boolean} isNew */
function patch(mounted, { props, children }, isNew) {
  const element = /** @type {HTMLElement} */ (mounted.node);
  const old = mounted.props;
  mounted.props = props;
  for (const name of Object.keys({ ...old, ...props })) {
    if (props[name] === old[name] || NOT_ATTRIBUTES.has(name)) continue;
    if (name.startsWith("on")) Reflect.set(element, name, props[name] ?? null);
    else setAttribute(element, name, props[name]);
  }
  for (const name of Object.keys({ ...old.style, ...props.style })) {
    if (props.style?.[name] !== old.style?.[name]) element.style.setProperty(name, props.style?.[name] ?? null);
  }
  if (children.length > 0 || mounted.hasChildren) render(element, ...children);
  mounted.hasChildren = children.length > 0;
  patchField(element, props, old);
  if (isNew) props.ref?.(element);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (isFlag) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** Never overwrites what the user is typing. @param {HTMLElement} element @param {Props} props @param {Props} old */
function patchField(element, props, old) {
  const field = /** @type {HTMLInputElement} */ (element);
  if (props.checked !== undefined && field.checked !== props.checked) field.checked = props.checked;
  if (props.value === undefined) return;
  if (props.fills && element === document.activeElement && old.value === "" && field.value === "") {
    field.value = props.value;
    field.select();
  }
  const isTyping = element === document.activeElement && (element.tagName === "INPUT" || props.value === old.value);
  const isUnset = element.tagName === "OPTION" && props.value !== old.value;
  if (isUnset || (!isTyping && field.value !== String(props.value))) field.value = props.value;
}
