// From Factorum. Paste this into a script macro in Foundry and run it as the GM. It asks before it changes anything.
const DATA = null;

const REASON = "Downtime";
const HAND_OVERS_KEPT = 50;
const NOTHING = { count: 0, by: 0 };
const HAS_CONTACTS = !foundry.utils.isNewerVersion(DATA.contactsSince, game.system.version);

const escaped = (text) => String(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
const sameName = (one, other) => String(one).trim().toLowerCase() === String(other).trim().toLowerCase();
const listed = (list) => Object.values(list ?? []); // Foundry's forms can save a list as an object
const flagOf = (source) => source.flags?.world?.factorum;
const sum = (numbers) => numbers.reduce((total, number) => total + (Number(number) || 0), 0);
const minus = (one, other) => ({ count: one.count - other.count, by: one.by - other.by });
const isChange = ({ count, by }) => Boolean(count || by);
const attempt = (write) => write.catch(console.error); // what took is read back from the actor either way

// Babele, the translation module, keeps an item's English name beside the translated one.
const isCalled = (item, name) =>
  [item.name, item.originalName, item.flags?.babele?.originalName].some((own) => own && sameName(own, name));

function findActor({ uuid, name }) {
  const byId = uuid && game.actors.get(uuid.split(".").pop());
  const named = game.actors.filter((actor) => actor.type === "character" && sameName(actor.name, name));
  return byId || (named.length === 1 ? named[0] : null);
}

// A copy of the world's or a compendium's item of that name, if there is one.
async function findTemplate({ name, types }) {
  const fits = (item) => types.includes(item.type) && isCalled(item, name);
  let found = game.items.find(fits);
  for (const pack of game.packs.filter(({ documentName }) => documentName === "Item")) {
    const entry = !found && (await pack.getIndex({ fields: ["flags.babele.originalName"] })).find(fits);
    if (entry) found = await pack.getDocument(entry._id);
  }
  return found?.toObject();
}

// The XP that the system counts as spent on so many more advances.
const priceOfAdvances = (had) => (more) => sum([DATA.prices.advances[sum([had, more])], -DATA.prices.advances[had]]);

function priceOfPoints({ starting, advances }) {
  const reached = (more) => ([value]) => value > starting && value <= sum([starting, advances, more]);
  const spent = (more) => sum(Object.entries(DATA.prices.points).filter(reached(more)).map(([, price]) => price));
  return (more) => spent(more) - spent(0);
}

// The XP that the system counts as spent on an item, or on one rank of a talent.
function priceOfItem({ type, system }) {
  const { advances, talent, minorPower } = DATA.prices;
  if (type === "specialisation") return advances[system.advances] ?? 0;
  if (type === "talent") return system.xpCost ?? talent;
  return type === "power" ? (system.xpOverride ?? (system.discipline === "minor" ? minorPower : talent)) : 0;
}

// Gives a faction as the actor knows it: the campaign may since have renamed it, and given its name to another.
function factionResolver(rows, applied, current) {
  const factionsOf = (figures) => [...figures.values()].map(({ faction }) => faction).filter(Boolean);
  const inUse = (faction) => factionsOf(current).some(({ id }) => id === faction.id);
  const onActor = [...factionsOf(applied).filter(inUse), ...factionsOf(current).filter(({ key }) => key)];
  const known = new Map(onActor.map((faction) => [faction.id, faction]));
  const systemNames = new Map(Object.entries(game.impmal.config.factions));
  const isSystemName = (key, name) =>
    [key.replaceAll("-", " "), game.i18n.localize(systemNames.get(key) ?? key)].some((usual) => sameName(usual, name));
  const rowName = (key) => Object.hasOwn(rows, key) && rows[key].name;

  function withKey(faction, others) {
    if (faction.key) return faction;
    const isFree = (key) => !(key in Object.prototype) && !others.some((other) => other.key === key);
    const named = Object.keys(rows).find((key) => isFree(key) && sameName(rowName(key), faction.name));
    let key = named ?? [...systemNames.keys()].find((usual) => isSystemName(usual, faction.name)) ?? faction.slug;
    while (!named && !(isFree(key) && (!rowName(key) || isSystemName(key, rowName(key))))) key += "-2";
    return { ...faction, key, name: rowName(key) || faction.name };
  }

  return (faction) => {
    if (!inUse(faction)) return withKey(faction, []);
    let { name } = faction;
    while ([...known.values()].some((other) => sameName(other.name, name))) name += " (2)";
    known.set(faction.id, withKey(known.get(faction.id) ?? { ...faction, name }, [...known.values()]));
    return known.get(faction.id);
  };
}

// One actor, and what is to change on it. The system's scripts can refuse or alter any write, so each is read back.
// A figure's `count` and `by` are its mark: all that macros have done to it. Its `goal` is all that has been sent.
class Sheet {
  constructor(actor, data, wasCopied) {
    const flag = flagOf(actor._source) ?? {};
    const byKey = (list) => new Map(listed(list).map((figure) => [figure.key, figure]));
    const [applied, imported, current] = [flag.changes, data.imported, data.figures].map(byKey);
    const handOvers = listed(flag.handOvers);
    const isNews = (handOver) => Boolean(handOver) && !handOvers.includes(handOver);
    const news = new Set(data.figures.map(({ handOver }) => handOver).filter(isNews));
    this.actor = actor;
    this.imported = imported;
    this.handOvers = [...handOvers, ...news].slice(-HAND_OVERS_KEPT);
    this.handedOver = []; // changes that no macro has made, and that the GM may have copied by hand
    const resolve = factionResolver(this.get("influence.factions") ?? {}, applied, current);

    // A figure that only the actor still knows of goes back to where the import found it.
    this.goals = new Map();
    this.figures = [...new Set([...applied.keys(), ...current.keys()])].map((key) => {
      const [old, now] = [applied.get(key), current.get(key)];
      const atImport = imported.get(key) ?? NOTHING;
      const { sent = atImport, handed = atImport, handOver, ...figure } = { ...old, ...now };
      const { count, by } = wasCopied && isNews(handOver) ? handed : (old ?? NOTHING);
      const asCreated = old?.count > 0 && sent.count === count ? { name: old.name, traits: old.traits } : {};
      Object.assign(figure, asCreated, { ref: now?.ref || old?.ref || "", count, by });
      if (figure.faction) figure.faction = resolve(figure.faction);
      if (figure.action === "influence") Object.assign(figure, { name: figure.faction.name, ref: figure.faction.key });
      const unmarked = minus(handed, old ?? NOTHING);
      if (isNews(handOver) && isChange(unmarked)) this.handedOver.push(describe(figure, unmarked));
      this.goals.set(key, sent);
      return figure;
    });
    this.xp = this.figures.find(({ action }) => action === "xp");
    this.xpWithheld = 0;
    this.boons = data.boons.map((boon) => ({ ...boon, faction: boon.faction && resolve(boon.faction) }));
    this.byHand = [...data.byHand];

    const writable = this.figures.filter(({ action }) => Object.hasOwn(ACTIONS, action));
    const isLeftToTheGm = (figure) => figure.action === "contact" && !HAS_CONTACTS && this.due(figure).count >= 0;
    this.writable = writable.filter((figure) => !isLeftToTheGm(figure));
    this.byHand.push(...this.describeAll(writable.filter(isLeftToTheGm)));
  }

  due(figure) {
    return minus(this.goals.get(figure.key), figure);
  }

  describeAll(figures) {
    return figures.filter((figure) => isChange(this.due(figure))).map((figure) => describe(figure, this.due(figure)));
  }

  // Stored data. The prepared data has effects added, and can have the Patron's Influence in place of its own.
  get(path) {
    return foundry.utils.getProperty(this.actor._source.system, path);
  }

  findItem(fits) {
    return this.actor._source.items.find(fits);
  }

  itemWithId(...ids) {
    return ids.map((id) => id && this.findItem(({ _id }) => _id === id)).find(Boolean);
  }

  itemCalled({ name, types }) {
    return this.findItem((item) => types.includes(item.type) && isCalled(item, name));
  }

  findSpecialisation({ ref, fresh, skill, subject }) {
    const fits = (item) => item.type === "specialisation" && item.system.skill === skill && isCalled(item, subject);
    return this.itemWithId(ref, fresh) ?? this.findItem(fits);
  }

  get flag() {
    const changes = this.figures.filter((figure) => isChange(figure) || figure.undo || this.imported.has(figure.key));
    return structuredClone({ written: DATA.written, handOvers: this.handOvers, changes });
  }

  // The marks go in the same write as the change, so that a run that is cut short does not repeat it.
  async update(changes) {
    await attempt(this.actor.update({ ...changes, "flags.world.factorum": this.flag }, { skipXPReason: true }));
  }

  async saveMarks() {
    if (JSON.stringify(flagOf(this.actor._source)) !== JSON.stringify(this.flag)) await this.update({});
  }

  // The system takes a purchase off the unspent XP by itself. The price of one that it refuses stays unspent.
  async buy(wanted, price, write) {
    const xp = this.xp ?? { by: 0 };
    xp.by -= price(wanted);
    const took = await write();
    xp.by += price(wanted) - price(took);
    this.xpWithheld += price(wanted) - price(took);
    return took;
  }

  // Each of the next four gives how much of its change took.
  async add(path, by, alongWith = {}) {
    const before = sum([this.get(path)]);
    if (by) await this.update({ [`system.${path}`]: before + by, ...alongWith });
    return sum([this.get(path), -before]);
  }

  async addOnItem({ _id }, field, by) {
    const read = () => this.itemWithId(_id)?.system[field] ?? (field === "advances" ? 0 : 1);
    const before = read();
    await this.update({ items: [{ _id, system: { [field]: before + by } }] });
    return read() - before;
  }

  create(item) {
    return this.buy(1, (count) => count * priceOfItem(this.itemWithId(item._id) ?? item), async () => {
      if (this.itemWithId(item._id)) return 1; // made by a run that was cut short
      await attempt(this.actor.createEmbeddedDocuments("Item", [item], { keepId: true, skipRequirement: true }));
      return this.itemWithId(item._id) ? 1 : 0;
    });
  }

  delete(item) {
    return this.buy(-1, (count) => count * priceOfItem(item), async () => {
      await attempt(this.actor.deleteEmbeddedDocuments("Item", [item._id]));
      return this.itemWithId(item._id) ? 0 : -1;
    });
  }

  sources(key) {
    return listed(this.get(`influence.factions.${key}.sources`));
  }

  setSources({ key, name }, sources) {
    const path = `influence.factions.${key}`;
    return this.update({ [`system.${path}`]: { name: this.get(`${path}.name`) || name, sources } });
  }

  async addToStack(item, by) {
    return this.buy(by, (count) => count * priceOfItem(item), () => this.addOnItem(item, amountField(item), by));
  }

  // What the system does when a talent is taken again: its scripts run once more, and it may offer a choice.
  async runNewRank(id) {
    const talent = this.actor.items.get(id);
    for (const effect of talent.effects.filter((effect) => !talent.system.effectChoices[effect.id])) {
      await attempt(effect.handleImmediateScripts());
    }
    await attempt(talent.system.handleEffectSelection());
  }

  // `figure.undo` notes what a removal did, so that its reverse does no more than that.
  removeItem(figure) {
    const own = this.itemWithId(figure.ref, figure.fresh);
    const item = figure.ref ? own : (own ?? this.itemCalled(figure));
    const isStack = item && item.type !== "ammo" && item.system[amountField(item)] > 1;
    figure.undo = isStack ? "stack" : item ? null : "nothing";
    return isStack ? this.addToStack(item, -1) : item ? this.delete(item) : -1;
  }

  // Where an added item goes: on a stack, on a talent as its next rank, nowhere, or in a new item.
  placeFor(figure) {
    const own = this.itemWithId(figure.ref, figure.fresh);
    const named = this.itemCalled(figure);
    const talent = named?.type === "talent" && named._id !== figure.fresh ? named : null;
    const stack = figure.undo === "stack" || figure.stacked ? own : talent;
    if (figure.undo === "nothing") return {};
    return { stack, id: (stack ?? own)?._id ?? (figure.ref || figure.fresh), isNew: !stack && !own };
  }

  async addItem(figure) {
    const { stack, id = figure.ref, isNew } = this.placeFor(figure);
    const { undo } = figure;
    Object.assign(figure, { ref: id, undo: null });
    if (stack) {
      const took = await this.addToStack(stack, 1);
      if (took && stack.type === "talent" && !undo) await this.runNewRank(id);
      return took;
    }
    if (!isNew) return undo === "nothing" ? 1 : this.create(this.itemWithId(id));
    const item = (await findTemplate(figure)) ?? { name: figure.name, type: figure.types[0], system: {} };
    const traits = listed(item.system.traits?.list);
    const more = figure.traitKeys.filter((key) => !traits.some((trait) => trait.key === key));
    if (more.length) item.system.traits = { list: [...traits, ...more.map((key) => ({ key }))] };
    if (item.type !== "ammo" && item.system[amountField(item)] > 1) item.system[amountField(item)] = 1;
    return this.create({ ...item, _id: id });
  }

  boonChanges() {
    const effects = (this.actor._source.effects ?? []).filter(flagOf);
    const gained = this.boons.filter(({ id }) => !effects.some(({ _id }) => _id === id));
    const spent = effects.filter(({ _id }) => !this.boons.some(({ id }) => id === _id));
    const lines = (verb, boons) => boons.map(({ name }) => `Boons: ${verb} ${name}`);
    return { gained, spent, lines: [...lines("add", gained), ...lines("remove", spent)] };
  }

  async applyBoons() {
    const { gained, spent } = this.boonChanges();
    const effects = gained.map(({ id, name, fate, faction }) => {
      const key = faction ? `system.influence.factions.${faction.key}.modifier` : fate && "system.fate.max";
      const changes = key ? [{ key, mode: 2, value: "1" }] : [];
      return { _id: id, name, changes, flags: { world: { factorum: true } } };
    });
    for (const { faction } of gained) if (faction) await this.setSources(faction, this.sources(faction.key));
    if (spent.length) await attempt(this.actor.deleteEmbeddedDocuments("ActiveEffect", spent.map(({ _id }) => _id)));
    if (effects.length) await attempt(this.actor.createEmbeddedDocuments("ActiveEffect", effects, { keepId: true }));
  }

  async preview() {
    const lines = [];
    for (const figure of this.writable.filter((figure) => isChange(this.due(figure)))) {
      const due = this.due(figure);
      const isNew = figure.action === "item" && due.count > 0 && this.placeFor(figure).isNew;
      const isBlank = isNew && !(await findTemplate(figure));
      const solars = figure.path === "solars" && sum([this.get("solars"), due.by]);
      const note = isBlank ? `, as a blank ${figure.types[0]}: neither the world nor a compendium has it` : "";
      lines.push(describe(figure, due) + (solars < 0 ? `, which leaves ${solars}` : note));
    }
    return [...lines, ...this.boonChanges().lines];
  }

  // Makes the changes, and gives a line for each that did not take.
  async apply() {
    const fateBefore = this.actor.system.fate?.max; // an NPC has none
    const dues = new Map(this.figures.map((figure) => [figure.key, this.due(figure)]));

    // A skill's total moves with its terms, which are its characteristic and its advances. Only the rest is its own.
    const willExist = (figure, { count }) =>
      figure.action === "total" || count > 0 || (!count && this.findSpecialisation(figure));
    const totals = new Set(this.writable.filter((figure) => figure.terms && willExist(figure, dues.get(figure.key))));
    const ofTerms = (total, amount) => sum(total.terms.map(([key, weight]) => weight * amount(key)));
    const mark = (figure, { count, by }) => {
      figure.count += count;
      figure.by += by;
      for (const total of totals) total.by += ofTerms(total, (key) => (key === figure.key ? by : 0));
    };

    const refused = [];
    const order = (figure) => placeInOrder(figure, dues.get(figure.key));
    for (const figure of [...this.writable].sort((one, other) => order(one) - order(other))) {
      const due = figure === this.xp ? this.due(figure) : { ...dues.get(figure.key) };
      if (figure === this.xp) due.by += this.xpWithheld;
      if (totals.has(figure)) due.by -= ofTerms(figure, (key) => dues.get(key)?.by);
      if (!isChange(due)) continue;
      const { ref, undo } = figure;
      mark(figure, due);
      const took = { ...NOTHING, ...(await ACTIONS[figure.action](this, figure, due)) };
      mark(figure, minus(took, due));
      if (took.count !== due.count) {
        Object.assign(figure, { ref, undo });
        totals.delete(figure);
      }
      if (isChange(minus(due, took))) refused.push(describe(figure, minus(due, took)));
      await this.saveMarks();
    }
    await this.applyBoons();

    const fate = this.actor.system.fate?.max;
    const left = Math.max(Math.min(sum([this.get("fate.value"), Math.max(fate - fateBefore, 0)]), fate), 0);
    if (fate !== fateBefore) await this.update({ "system.fate.value": left });
    await this.saveMarks();
    const withheld = this.xpWithheld > 0 ? [`The price, ${this.xpWithheld} XP, stays unspent`] : [];
    return [...refused, ...this.boonChanges().lines, ...withheld];
  }
}

const amountField = (item) => (item.type === "talent" ? "taken" : "quantity");

// Removals go first, since an injury can forbid an advance. New items go late, so their scripts see the new figures.
function placeInOrder({ action }, { count }) {
  return count < 0 ? 0 : ({ specialisation: 1, item: 3, xp: 4 }[action] ?? 2);
}

// Each takes the sheet, a figure and what is due of it, and gives what took.
const ACTIONS = {
  async number(sheet, { path }, { by }) {
    const isAdvance = path.endsWith(".advances");
    const price = isAdvance ? priceOfAdvances(foundry.utils.getProperty(sheet.actor.system, path)) : () => 0;
    return { by: await sheet.buy(by, price, () => sheet.add(path, by)) };
  },

  async xp(sheet, figure, { by }) {
    const entry = { xp: by, reason: REASON, total: sum([sheet.get("xp.total"), by]) };
    const log = [...listed(sheet.get("xp.log.list")), entry];
    return { by: await sheet.add("xp.total", by, { "system.xp.log.list": log }) };
  },

  async characteristic(sheet, { path }, { by }) {
    const advances = Math.max(by, -sum([sheet.get(`characteristics.${path}.advances`)]));
    const price = priceOfPoints({ ...sheet.actor.system.characteristics[path] });
    const took = await sheet.buy(advances, price, () => sheet.add(`characteristics.${path}.advances`, advances));
    return { by: took + (await sheet.add(`characteristics.${path}.modifier`, by - advances)) };
  },

  total: async (sheet, { skill }, { by }) => ({ by: await sheet.add(`skills.${skill}.modifier`, by) }),

  async specialisation(sheet, figure, due) {
    const item = sheet.findSpecialisation(figure);
    const { fresh: _id, subject: name, skill } = figure;
    const blank = { _id, type: "specialisation", name, system: { skill, advances: 0 } };
    if (due.count < 0 && item) return (await sheet.delete(item)) ? due : NOTHING;
    if (due.count > 0 && !item) return (await sheet.create(blank)) ? due : NOTHING;
    return due;
  },

  async specialisationAdvances(sheet, figure, { by }) {
    const item = sheet.findSpecialisation(figure);
    if (!item && by < 0) return { by };
    const write = () => (item ? sheet.addOnItem(item, "advances", by) : 0);
    return { by: await sheet.buy(by, priceOfAdvances(item?.system.advances), write) };
  },

  async influence(sheet, { faction }, { by }) {
    const read = () => sum(sheet.sources(faction.key).map(({ value }) => value));
    const before = read();
    await sheet.setSources(faction, [...sheet.sources(faction.key), { value: by, reason: REASON }]);
    return { by: read() - before };
  },

  async contact(sheet, { faction, name }, due) {
    const isIt = (source) => source.contact && sameName(source.reason, name);
    const found = Object.keys(sheet.get("influence.factions") ?? {}).find((key) => sheet.sources(key).some(isIt));
    if (!found && due.count <= 0) return due.count ? due : NOTHING;
    const key = found ?? faction.key;
    const sources = [...sheet.sources(key), ...(found ? [] : [{ value: 0, reason: name, contact: true }])];
    const before = sum([sources.find(isIt).value]);
    const moved = sources.map((source) => (isIt(source) ? { ...source, value: before + due.by } : source));
    await sheet.setSources({ ...faction, key }, due.count < 0 ? sources.filter((source) => !isIt(source)) : moved);
    const after = sheet.sources(key).find(isIt);
    if (due.count < 0) return after ? NOTHING : due;
    return after ? { count: due.count, by: sum([after.value, -before]) } : NOTHING;
  },

  async item(sheet, figure, { count }) {
    return { count: await (count < 0 ? sheet.removeItem(figure) : sheet.addItem(figure)) };
  },
};

function describe({ title, name }, { count, by }) {
  if (count < 0) return `${title}: remove ${name}`;
  if (count > 0) return `${title}: add ${name}${by ? ` ${by}` : ""}`;
  return [`${title}:`, name, signed(by)].filter(Boolean).join(" ");
}

function obstacle(actor, data, seen) {
  if (!actor) return "No actor has this id, and not exactly one has this name.";
  if (seen.has(actor)) return "Its actor is another character's as well.";
  const written = flagOf(actor._source)?.written ?? 0;
  if (written > DATA.written) return "A newer macro has been run on this actor.";
  return written < data.markedAt ? "This actor is older than the file last imported. Import it again." : null;
}

// `copied` has the actors whose handed-over changes are already on them.
async function planAll(copied) {
  const [sheets, seen] = [[], new Set()];
  const sections = DATA.notImported.map((name) => [name, ["Not imported from Foundry, so nothing is sent."]]);
  for (const data of DATA.actors) {
    const actor = findActor(data);
    const refusal = obstacle(actor, data, seen);
    if (refusal) {
      sections.push([actor?.name ?? data.name, [refusal]]);
      continue;
    }
    const sheet = new Sheet(actor, data, copied.has(actor));
    const lines = await sheet.preview();
    seen.add(actor);
    if (lines.length || sheet.handedOver.length) sheets.push(sheet);
    sections.push([actor.name, [...lines, ...sheet.byHand.map((line) => `By hand: ${line}`)]]);
  }
  return { sheets, sections };
}

function dialog(sections, lastLine) {
  const section = ([name, lines]) =>
    `<h4>${escaped(name)}</h4><ul>${lines.map((line) => `<li>${escaped(line)}</li>`).join("")}</ul>`;
  const body = sections.filter(([, lines]) => lines.length).map(section).join("");
  const content = `<div style="max-height: 60vh; overflow: auto">${body}</div><p>${lastLine}</p>`;
  return { window: { title: "Factorum" }, content, rejectClose: false };
}

async function main() {
  const { DialogV2 } = foundry.applications.api;
  const copied = new Set();
  for (const { actor, handedOver } of (await planAll(copied)).sheets.filter(({ handedOver }) => handedOver.length)) {
    const question = "These are marked as handed over. Have they already been copied by hand?";
    const answer = await DialogV2.confirm(dialog([[actor.name, handedOver]], question));
    if (answer === null) return; // the dialog was closed
    if (answer) copied.add(actor);
  }
  const { sheets, sections } = await planAll(copied);
  if (!sheets.length) return DialogV2.prompt(dialog(sections, "There is nothing for the macro to change."));
  const question = copied.size ? "Note what was copied by hand, and make any changes above?" : "Make these changes?";
  if (!(await DialogV2.confirm(dialog(sections, question)))) return;

  const refusals = [];
  // Planned again, for a player may have edited a sheet while the dialog was open.
  for (const sheet of (await planAll(copied)).sheets) refusals.push([sheet.actor.name, await sheet.apply()]);
  if (!refusals.some(([, lines]) => lines.length)) return ui.notifications.info("Foundry took every change.");
  const advice = "Undo them in Factorum, or make them by hand and import the actor. Each macro tries them again.";
  await DialogV2.prompt(dialog(refusals, `Foundry did not take these changes. ${advice}`));
}

await main();
