// Runs macros against a stand-in for the few Foundry calls that they make: one request and one answer a line, as JSON.
const AsyncFunction = (async () => {}).constructor;
const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const getProperty = (object, path) => path.split(".").reduce((part, key) => part?.[key], object);

function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((part, key) => (part[key] ??= {}), object)[last] = value;
}

// As in Foundry, an update merges objects and replaces arrays.
function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (isObject(value) && isObject(target[key])) merge(target[key], value);
    else target[key] = structuredClone(value);
  }
}

function actorFor(source, calls) {
  const list = (kind) => (source[{ Item: "items", ActiveEffect: "effects" }[kind]] ??= []);
  const existing = (kind, id) => {
    const found = list(kind).find((each) => each._id === id);
    if (!found) throw new Error(`${kind} ${id} does not exist`);
    return found;
  };
  return {
    _source: source,
    name: source.name,
    type: source.type,
    get system() {
      throw new Error("the prepared data mixes in the Patron's figures");
    },
    async update({ items = [], ...changes }, { skipXPReason }) {
      if ("system.xp.total" in changes && !skipXPReason) throw new Error("the system would ask for a reason");
      calls.push("update");
      const expanded = {};
      for (const [path, value] of Object.entries(changes)) setProperty(expanded, path, value);
      merge(source, expanded);
      for (const item of items) merge(existing("Item", item._id), item);
    },
    async createEmbeddedDocuments(kind, documents, { keepId }) {
      calls.push("create");
      for (const each of documents) {
        if (!keepId || !/^[A-Za-z0-9]{16}$/.test(each._id)) throw new Error(`${each._id} would not be its id`);
        if (list(kind).some(({ _id }) => _id === each._id)) throw new Error(`${each._id} already exists`);
        list(kind).push(structuredClone(each));
      }
    },
    async deleteEmbeddedDocuments(kind, ids) {
      calls.push("delete");
      for (const id of ids) list(kind).splice(list(kind).indexOf(existing(kind, id)), 1);
    },
  };
}

async function run({ macro, actors, compendium, agree }) {
  const calls = [];
  let dialog = "";
  const documents = actors.map((source) => actorFor(source, calls));
  const pack = {
    documentName: "Item",
    getIndex: async () => compendium.map(({ _id, name, type }) => ({ _id, name, type })),
    getDocument: async (id) => ({ toObject: () => structuredClone(compendium.find(({ _id }) => _id === id)) }),
  };
  const game = {
    actors: { get: (id) => documents.find((each) => each._source._id === id), filter: (test) => documents.filter(test) },
    items: [],
    packs: [pack],
  };
  const show = async ({ content }) => {
    dialog = content;
    return agree;
  };
  const foundry = { utils: { getProperty, setProperty }, applications: { api: { DialogV2: { confirm: show, prompt: show } } } };
  await new AsyncFunction("game", "foundry", "ui", macro)(game, foundry, { notifications: { info() {} } });
  return { actors, dialog, calls };
}

(async () => {
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await run(JSON.parse(line)).catch((error) => ({ error: error.stack }))));
  }
})();
