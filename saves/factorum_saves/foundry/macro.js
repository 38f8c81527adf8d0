// From Factorum. Paste this into a script macro in Foundry and run it as the GM. It asks before it changes anything.
const DATA = null;

const REASON = "Downtime";
const HAND_OVERS_KEPT = 50;
const NOTHING = { count: 0, by: 0 };

const escaped = (text) => String(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
const sameName = (one, other) => String(one).trim().toLowerCase() === String(other).trim().toLowerCase();
const listed = (list) => Object.values(list ?? []); // Foundry's forms can save a list as an object
const flagOf = (source) => source.flags?.world?.factorum;
const sum = (numbers) => numbers.reduce((total, number) => total + (Number(number) || 0), 0);

function findActor({ uuid, name }) {
  const byId = uuid && game.actors.get(uuid.split(".").pop());
  const named = game.actors.filter((actor) => actor.type === "character" && sameName(actor.name, name));
  return byId || (named.length === 1 ? named[0] : null);
}

// A copy of the world's or a compendium's item of that name, or else a bare one.
async function newItem(name, types) {
  const fits = (item) => types.includes(item.type) && sameName(item.name, name);
  let found = game.items.find(fits);
  for (const pack of game.packs.filter((each) => each.documentName === "Item")) {
    const entry = !found && (await pack.getIndex()).find(fits);
    if (entry) found = await pack.getDocument(entry._id);
  }
  return { ...(found ? found.toObject() : { type: types[0], system: {} }), name };
}

// The XP that the system counts as spent, as far as this macro can change it.
function spentXp({ system, items }) {
  const { points, advances, talent, minorPower } = DATA.prices;
  const raised = ({ starting, advances: bought }) =>
    sum(Object.keys(points).map((value) => (value > starting && value <= sum([starting, bought]) ? points[value] : 0)));
  const price = ({ type, system: own }) => {
    if (type === "specialisation") return advances[own.advances];
    if (type === "talent") return (own.xpCost ?? talent) * (own.taken ?? 1);
    return type === "power" ? (own.xpOverride ?? (own.discipline === "minor" ? minorPower : talent)) : 0;
  };
  const skills = listed(system.skills).map((skill) => advances[skill.advances]);
  return sum([...listed(system.characteristics).map(raised), ...skills, ...items.map(price)]);
}

// The changes to one actor, worked out on a copy of its stored data. The prepared data mixes in the Patron's figures.
class Draft {
  constructor(actor) {
    this.actor = actor;
    this.source = structuredClone(actor._source);
    this.update = {};
    this.itemUpdates = new Map();
    this.created = [];
    this.deleted = [];
    this.told = [];
    this.xpGained = null;
  }

  get(path) {
    return foundry.utils.getProperty(this.source.system, path);
  }

  set(path, value) {
    foundry.utils.setProperty(this.source.system, path, value);
    this.update[`system.${path}`] = value;
  }

  add(path, by) {
    if (by) this.set(path, sum([this.get(path), by]));
  }

  setOnItem(item, field, value) {
    item.system[field] = value;
    this.itemUpdates.set(item._id, { _id: item._id, system: { [field]: value } });
  }

  create(item) {
    this.source.items.push(item);
    this.created.push(structuredClone(item));
  }

  delete(item) {
    this.source.items = this.source.items.filter((each) => each !== item);
    this.itemUpdates.delete(item._id);
    this.deleted.push(item._id);
  }

  itemWithId(...ids) {
    return ids.map((id) => id && this.source.items.find((item) => item._id === id)).find(Boolean);
  }

  factionKey({ key, name, slug }) {
    const factions = this.get("influence.factions") ?? {};
    const named = Object.keys(factions).find((each) => sameName(factions[each].name, name));
    if (key || named) return key || named;
    while (slug in factions && factions[slug].name) slug += "-2";
    return slug;
  }

  changeSources(faction, change) {
    const key = this.factionKey(faction);
    const path = `influence.factions.${key}`;
    const sources = listed(this.get(`${path}.sources`));
    this.set(`${path}.name`, this.get(`${path}.name`) || faction.name);
    this.set(`${path}.sources`, change(sources));
  }

  findSpecialisation(figure) {
    const fits = ({ type, name, system }) =>
      type === "specialisation" && system.skill === figure.skill && sameName(name, figure.subject);
    return this.itemWithId(figure.ref, figure.fresh) ?? this.source.items.find(fits);
  }
}

// Each takes the draft, the figure, what is still to apply of it, and all such differences by key.
const ACTIONS = {
  number: (draft, { path }, { by }) => draft.add(path, by),

  xp(draft, figure, { by }) {
    draft.xpGained = by;
  },

  characteristic(draft, { path }, { by }) {
    const advances = Math.max(by, -sum([draft.get(`characteristics.${path}.advances`)]));
    draft.add(`characteristics.${path}.advances`, advances);
    draft.add(`characteristics.${path}.modifier`, by - advances);
  },

  total(draft, { skill, terms }, { by }, due) {
    draft.add(`skills.${skill}.modifier`, by - sum(terms.map(([key, weight]) => weight * (due.get(key)?.by ?? 0))));
  },

  specialisation(draft, figure, { count }) {
    const item = draft.findSpecialisation(figure);
    if (count < 0 && item) draft.delete(item);
    if (count > 0 && !item) {
      const system = { skill: figure.skill, advances: 0 };
      draft.create({ _id: figure.fresh, type: "specialisation", name: figure.subject, system });
    }
  },

  specialisationAdvances(draft, figure, { by }) {
    const item = draft.findSpecialisation(figure);
    if (item) draft.setOnItem(item, "advances", Math.max(sum([item.system.advances, by]), 0));
  },

  influence(draft, { faction }, { by }) {
    draft.changeSources(faction, (sources) => [...sources, { value: by, reason: REASON }]);
  },

  contact(draft, { faction, name }, { count, by }) {
    const isIt = (source) => source.contact && sameName(source.reason, name);
    const factions = Object.entries(draft.get("influence.factions") ?? {});
    const [key] = factions.find(([, each]) => listed(each.sources).some(isIt)) ?? [];
    if (key) {
      const moved = (source) => (isIt(source) ? { ...source, value: sum([source.value, by]) } : source);
      draft.changeSources({ ...faction, key }, (all) => (count < 0 ? all.filter((it) => !isIt(it)) : all.map(moved)));
    } else if (count > 0) {
      draft.changeSources(faction, (sources) => [...sources, { value: by, reason: name, contact: true }]);
    }
  },

  // `figure.undo` notes what a removal did, so that its reverse does no more than that.
  async item(draft, figure, { count }) {
    const named = draft.source.items.find((it) => figure.types.includes(it.type) && sameName(it.name, figure.name));
    const own = draft.itemWithId(figure.ref, figure.fresh);
    const amount = (item) => (item.type === "talent" ? "taken" : "quantity");
    const { undo } = figure;
    figure.undo = null;
    if (count < 0) {
      const item = figure.ref ? own : (own ?? named);
      const many = item?.system[amount(item)] > 1;
      if (many) draft.setOnItem(item, amount(item), item.system[amount(item)] - 1);
      else if (item) draft.delete(item);
      figure.undo = many ? "stack" : item ? null : "nothing";
    } else if (count > 0 && undo !== "nothing") {
      const talent = named?.type === "talent" && named._id !== figure.fresh && named;
      const stack = undo === "stack" || figure.stacked ? own : talent;
      if (stack) draft.setOnItem(stack, amount(stack), (stack.system[amount(stack)] ?? 1) + 1);
      figure.ref = (stack || own)?._id ?? (figure.ref || figure.fresh);
      if (stack || own) return;
      const item = { ...(await newItem(figure.name, figure.types)), _id: figure.ref };
      const traits = listed(item.system.traits?.list);
      const more = figure.traitKeys.filter((key) => !traits.some((trait) => trait.key === key));
      if (more.length) item.system.traits = { list: [...traits, ...more.map((key) => ({ key }))] };
      if (item.system.quantity > 1) item.system.quantity = 1;
      draft.create(item);
    }
  },
};

function describe({ title, name }, { count, by }) {
  if (count < 0) return `${title}: remove ${name}`;
  if (count > 0) return `${title}: add ${name}${by ? ` ${by}` : ""}`;
  return [`${title}:`, name, signed(by)].filter(Boolean).join(" ");
}

// Gives a faction as the actor knows it: the campaign may since have renamed it, and given its name to another.
function factionResolver(applied, current) {
  const factionsOf = (figures) => [...figures.values()].map(({ faction }) => faction).filter(Boolean);
  const inUse = (faction) => factionsOf(current).some(({ id }) => id === faction.id);
  const onActor = [...factionsOf(applied).filter(inUse), ...factionsOf(current).filter(({ key }) => key)];
  const known = new Map(onActor.map((faction) => [faction.id, faction]));
  return (faction) => {
    if (!inUse(faction)) return faction;
    let { name } = faction;
    while ([...known.values()].some((other) => sameName(other.name, name))) name += " (2)";
    if (!known.has(faction.id)) known.set(faction.id, { ...faction, name });
    return known.get(faction.id);
  };
}

function boonEffects(draft, boons) {
  const effect = ({ id, name, fate, faction }) => {
    const key = faction ? `system.influence.factions.${draft.factionKey(faction)}.modifier` : fate && "system.fate.max";
    return { _id: id, name, changes: key ? [{ key, mode: 2, value: "1" }] : [], flags: { world: { factorum: true } } };
  };
  const old = (draft.source.effects ?? []).filter(flagOf);
  const gained = boons.filter(({ id }) => !old.some((each) => each._id === id));
  for (const { faction } of gained) if (faction) draft.changeSources(faction, (sources) => sources);
  draft.newEffects = gained.map(effect);
  draft.oldEffects = old.filter((each) => !boons.some(({ id }) => id === each._id));
  draft.told.push(...draft.newEffects.map(({ name }) => `Boons: add ${name}`));
  draft.told.push(...draft.oldEffects.map(({ name }) => `Boons: remove ${name}`));
}

async function plan(actor, sheet) {
  const draft = new Draft(actor);
  const flag = flagOf(draft.source) ?? {};
  const handOvers = listed(flag.handOvers);
  const byKey = (list) => new Map(listed(list).map((each) => [each.key, each]));
  const [applied, imported, current] = [flag.changes, sheet.imported, sheet.figures].map(byKey);
  const resolve = factionResolver(applied, current);
  const copiedByHand = sheet.handOver && !handOvers.includes(sheet.handOver);

  // A figure that only the actor still knows of goes back to where the import found it.
  const figures = [...new Set([...applied.keys(), ...current.keys()])].map((key) => {
    const [old, now] = [applied.get(key), current.get(key)];
    const { count, by } = imported.get(key) ?? NOTHING;
    const { sent = { count, by }, handed = { count, by }, ...figure } = { ...old, ...now };
    if (figure.faction) figure.faction = resolve(figure.faction);
    if (figure.action === "influence") figure.name = figure.faction.name;
    const from = copiedByHand ? handed : (old ?? NOTHING);
    const due = { count: sent.count - from.count, by: sent.by - from.by };
    const asCreated = old?.count > 0 && !due.count ? { name: old.name, traits: old.traits } : {};
    return [{ ...figure, ...asCreated, ref: now?.ref || old?.ref || "", ...sent }, due];
  });
  const due = new Map(figures.map(([figure, each]) => [figure.key, each]));
  const order = ([{ action }, { count }]) => (action === "specialisationAdvances" ? 2 : Math.sign(count));

  const spentBefore = spentXp(draft.source);
  for (const [figure, each] of [...figures].sort((one, other) => order(one) - order(other))) {
    const changed = each.count || each.by;
    if (!Object.hasOwn(ACTIONS, figure.action) || !(changed || ["xp", "total"].includes(figure.action))) continue;
    await ACTIONS[figure.action](draft, figure, each, due);
    if (changed) draft.told.push(describe(figure, each));
  }
  // The system takes the price of advances off by itself, so the total gets whatever leaves the right XP unspent.
  if (draft.xpGained !== null) draft.add("xp.total", draft.xpGained + spentXp(draft.source) - spentBefore);
  if (draft.update["system.solars"] < 0) draft.told.push(`This leaves ${draft.get("solars")} solars`);
  boonEffects(draft, sheet.boons.map((boon) => ({ ...boon, faction: boon.faction && resolve(boon.faction) })));

  draft.update["flags.world.factorum"] = {
    written: DATA.written,
    handOvers: [...handOvers, ...(copiedByHand ? [sheet.handOver] : [])].slice(-HAND_OVERS_KEPT),
    changes: figures.map(([figure]) => figure).filter(({ key, count, by, undo }) => count || by || undo || imported.has(key)),
  };
  return draft;
}

// Documents have fixed ids, so making or deleting one again is harmless. All else goes in one update with its record.
async function apply({ actor, created, deleted, newEffects, oldEffects, itemUpdates, update }) {
  if (deleted.length) await actor.deleteEmbeddedDocuments("Item", deleted);
  if (created.length) await actor.createEmbeddedDocuments("Item", created, { keepId: true, skipRequirement: true });
  if (oldEffects.length) await actor.deleteEmbeddedDocuments("ActiveEffect", oldEffects.map(({ _id }) => _id));
  if (newEffects.length) await actor.createEmbeddedDocuments("ActiveEffect", newEffects, { keepId: true });
  const items = itemUpdates.size ? { items: [...itemUpdates.values()] } : {};
  await actor.update({ ...update, ...items }, { skipXPReason: true });
}

function obstacle(actor, sheet, drafts) {
  if (!actor) return "No actor has this id, and not exactly one has this name.";
  if (drafts.some((draft) => draft.actor === actor)) return "Its actor is another character's as well.";
  const written = flagOf(actor._source)?.written ?? 0;
  if (written > DATA.written) return "A newer macro has been run on this actor.";
  return written < sheet.markedAt ? "This actor is older than the file last imported. Import it again." : null;
}

async function planAll() {
  const drafts = [];
  const sections = DATA.notImported.map((name) => [name, ["Not imported from Foundry, so nothing is sent."]]);
  for (const sheet of DATA.actors) {
    const actor = findActor(sheet);
    const refused = obstacle(actor, sheet, drafts);
    const draft = refused ? null : await plan(actor, sheet);
    const lines = refused ? [refused] : [...draft.told, ...sheet.byHand.map((line) => `By hand: ${line}`)];
    if (draft) drafts.push(draft);
    if (lines.length) sections.push([actor?.name ?? sheet.name, lines]);
  }
  const section = ([name, lines]) =>
    `<h4>${escaped(name)}</h4><ul>${lines.map((line) => `<li>${escaped(line)}</li>`).join("")}</ul>`;
  return { drafts: drafts.filter(({ told }) => told.length), preview: sections.map(section).join("") };
}

const { drafts, preview } = await planAll();
const question = drafts.length ? "Make these changes?" : "There is nothing for the macro to change.";
const content = `<div style="max-height: 60vh; overflow: auto">${preview}</div><p>${question}</p>`;
const dialog = { window: { title: "Factorum" }, content, rejectClose: false };
if (!drafts.length) {
  await foundry.applications.api.DialogV2.prompt(dialog);
} else if (await foundry.applications.api.DialogV2.confirm(dialog)) {
  // Planned again, for a player may have edited a sheet while the dialog was open.
  for (const draft of (await planAll()).drafts) await apply(draft);
  ui.notifications.info("The sheets are up to date with Factorum.");
}
