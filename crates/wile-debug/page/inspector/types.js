// What the inspector and the server say to each other, and what its parts hand round.

/**
 * Made from the Rust types.
 * @typedef {import("../generated.js").Conflict} Conflict
 * @typedef {import("../generated.js").FieldEdit} FieldEdit
 * @typedef {import("../generated.js").Finding} Finding
 * @typedef {import("../generated.js").Parts} Parts
 * @typedef {import("../generated.js").Request} Request
 * @typedef {import("../generated.js").Review} Review
 * @typedef {import("../generated.js").DraftChange} Change
 */

/**
 * @typedef {import("../generated.js").Step[]} Path A section, a name, and then fields and indices.
 *
 * @typedef {object} Draft `GET /api/draft`, and the answer to each `POST` of a `Request` there.
 * A `check` is answered with the mistakes that its changes would leave. Any other request has the `session` added.
 * @property {string} session Another once the server is restarted.
 * @property {string} root The path of the first file.
 * @property {number} revision
 * @property {boolean} readable False while a file is not TOML. Then there are no items.
 * @property {{ section: string, name: string, file: string, value: any }[]} items As the files have them.
 * @property {[string, Parts][]} statements The strings that are simple conditions or effects.
 * @property {File[]} files
 * @property {Finding[]} problems The mistakes.
 * @property {Review} review Of the lints and expectations.
 * @property {boolean} undo
 * @property {boolean} redo
 * @property {string | null} remark About the request that it answers.
 *
 * @typedef {object} File
 * @property {string} name
 * @property {string} text
 * @property {string | null} base The text on disk from which its unsaved edits were made. Null if it has none.
 * @property {Conflict[]} conflicts
 * @property {string | null} obstacle What keeps it from being saved, in words that follow its name.
 * @property {boolean} is_missing
 *
 * @typedef {object} Slot A value that a control shows and changes.
 * @property {Path} path
 * @property {string} label
 * @property {any} value Undefined if the file leaves it out.
 * @property {(value: unknown) => void} set Undefined takes it out.
 *
 * @typedef {object} Scope What an expression may read besides the agent's own facts.
 * @property {string[] | null} targets The kinds that `target` may be. Null if there is no target, and empty for a place.
 * @property {boolean} [isPlace] Whether `target` may be a place.
 * @property {Record<string, string>} [further] The kind of each further target, by its name and in order.
 * @property {string[]} [roles] In a job: the only roles that can be named.
 * @property {string} [it] The kind that `it` is, inside `all`, `any`, `count` or `sum`.
 * @property {boolean} [hasChance] Whether `random` may be read.
 * @property {boolean} [isEvent]
 * @property {string[]} [args] In a scene's answer to a sensor: what that is asked about.
 *
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {(slot: Slot, scope: Scope) => import("../core/dom.js").Child} control
 * @property {(owner: any, scope: Scope) => boolean} [applies] If not, it shows only when it has a value.
 *
 * @typedef {{ title: string, fields: Field[] }} Group
 */

export {};
