// Runs macros against a stand-in for Foundry and its Imperium Maledictum system: one request and one answer a line, as JSON.
// Like the system, it runs the scripts on effects, which can refuse a write, alter it, or make writes of their own.
const AsyncFunction = (async () => {}).constructor;
const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const getProperty = (object, path) => path.split(".").reduce((part, key) => part?.[key], object);
const isNewerVersion = (one, other) => one.localeCompare(other, "en", { numeric: true }) > 0;
const copy = (value) => JSON.parse(JSON.stringify(value));

// What the system would not stand for. It fails the test, even if the macro catches it.
class Misuse extends Error {}

function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((part, key) => (Object.hasOwn(part, key) ? part[key] : (part[key] = {})), object)[last] = value;
}

// As in Foundry, an update merges objects and replaces arrays, and a number is held within its field's limits.
function merge(target, changes, path = "") {
  for (const [key, value] of Object.entries(changes)) {
    if (isObject(value) && Object.hasOwn(target, key) && isObject(target[key])) merge(target[key], value, `${path}.${key}`);
    else target[key] = /(advances|quantity|corruption\.value)$/.test(`${path}.${key}`) ? Math.max(value, 0) : value;
  }
}

function actorFor(source, calls, cutAfter) {
  const list = (kind) => source[{ Item: "items", ActiveEffect: "effects" }[kind]] ?? [];
  const existing = (kind, id) => {
    const found = list(kind).find(({ _id }) => _id === id);
    if (!found) throw new Misuse(`${kind} ${id} does not exist`);
    return found;
  };
  const allEffects = () => [...list("ActiveEffect"), ...list("Item").flatMap((item) => item.effects ?? [])];

  // Gives false if any script does.
  async function runScripts(effects, trigger, args) {
    const scripts = effects.flatMap((effect) => effect.system?.scriptData ?? []).filter((it) => it.trigger === trigger);
    const results = await Promise.all(scripts.map(({ script }) => new AsyncFunction("args", script).call({ actor }, args)));
    return !results.includes(false);
  }
  const allowed = (args) => runScripts(allEffects(), "preUpdateDocument", args);

  // A browser that is closed makes no more writes.
  function begin(call) {
    if (calls.length === cutAfter.writes) return new Promise(cutAfter.stop);
    calls.push(call);
  }

  function talentFor(item) {
    const effectFor = (effect) => ({ id: effect._id, handleImmediateScripts: () => runScripts([effect], "immediate", {}) });
    const handleEffectSelection = async () => calls.push(`choice for ${item.name} ${item.system.taken}`);
    return { effects: (item.effects ?? []).map(effectFor), system: { effectChoices: {}, ...item.system, handleEffectSelection } };
  }

  const actor = {
    _source: source,
    name: source.name,
    type: source.type,
    items: { get: (id) => talentFor(existing("Item", id)) },
    get system() {
      const { influence, ...system } = copy(source.system); // the prepared Influence can be the Patron's
      for (const { key, value } of allEffects().flatMap((effect) => effect.changes ?? [])) {
        setProperty({ system }, key, (getProperty({ system }, key) ?? 0) + Number(value));
      }
      return system;
    },
    async update(changes, options = {}) {
      if ("system.xp.total" in changes && !options.skipXPReason) throw new Misuse("the system would ask for a reason");
      await begin("update");
      const data = {};
      for (const [path, value] of Object.entries(copy(changes))) setProperty(data, path, value);
      if (!(await allowed({ type: "data", data, options: { ...options, changed: copy(data) } }))) return;
      const { items = [], ...own } = data;
      merge(source, own);
      for (const item of items) merge(existing("Item", item._id), item);
    },
    async createEmbeddedDocuments(kind, documents, { keepId }) {
      await begin("create");
      for (const document of copy(documents)) {
        const { _id, name, type, system } = document;
        if (!keepId || !/^[A-Za-z0-9]{16}$/.test(_id)) throw new Misuse(`${_id} would not be its id`);
        if (list(kind).some((other) => other._id === _id)) throw new Misuse(`${_id} already exists`);
        if (type === "talent" && list(kind).some((other) => other.type === type && other.name === name)) {
          throw new Misuse("the system would add a rank to the other talent, and not wait for it");
        }
        if (type === "ammo" && system.custom) continue;
        if (!(await allowed({ type: kind === "Item" ? "item" : "effect", document, options: {} }))) continue;
        await runScripts(document.effects ?? [], "immediate", {});
        (source[kind === "Item" ? "items" : "effects"] ??= []).push(document);
      }
    },
    async deleteEmbeddedDocuments(kind, ids) {
      await begin("delete");
      for (const document of ids.map((id) => existing(kind, id))) {
        const args = { type: kind === "Item" ? "item" : "effect", document, options: {} };
        if (await allowed(args)) list(kind).splice(list(kind).indexOf(document), 1);
      }
    },
  };
  return actor;
}

async function run({ macro, actors, ...world }) {
  const { compendium = [], version = "4.0.1", factions = {}, agree = true, copied = true, cut_after: writes } = world;
  const [calls, dialogs, cutAfter] = [[], [], { writes }];
  const cut = new Promise((stop) => (cutAfter.stop = () => stop()));
  const documents = actors.map((source) => actorFor(source, calls, cutAfter));
  const pack = {
    documentName: "Item",
    getIndex: async ({ fields = [] } = {}) =>
      compendium.map(({ _id, name, type, flags }) => ({ _id, name, type, ...(fields.length ? { flags } : {}) })),
    getDocument: async (id) => ({ toObject: () => copy(compendium.find(({ _id }) => _id === id)) }),
  };
  const game = {
    actors: { get: (id) => documents.find((actor) => actor._source._id === id), filter: (test) => documents.filter(test) },
    items: [],
    packs: [pack],
    system: { version },
    impmal: { config: { factions } }, // empty without the core rule book's module
    i18n: { localize: (text) => text },
  };
  const show = async ({ content }) => dialogs.push(content) && (content.includes("marked as handed over") ? copied : agree);
  const api = { DialogV2: { confirm: show, prompt: show } };
  const foundry = { utils: { getProperty, setProperty, isNewerVersion }, applications: { api } };
  const quiet = {
    error(error) {
      if (error instanceof Misuse) throw error;
    },
  };
  const ui = { notifications: { info() {} } };
  await Promise.race([cut, new AsyncFunction("game", "foundry", "ui", "console", macro)(game, foundry, ui, quiet)]);
  return { actors, dialog: dialogs.join("\n"), calls };
}

(async () => {
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await run(JSON.parse(line)).catch((error) => ({ error: error.stack }))));
  }
})();
