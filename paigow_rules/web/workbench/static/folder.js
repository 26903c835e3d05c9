// The casino's folder, and the lists of rulesets to choose from.

import { get } from "./view.js";

/** `loads` counts the times that it has been read. */
export const folder = { loads: 0, families: [], groups: [], drafts: [], shipped: [], faults: [], largest_manual: 0, usual_lender: "" };

export const loadFolder = async () => Object.assign(folder, await get("folder"), { loads: folder.loads + 1 });

/** The folder's files. One with no id could not be loaded. @returns {any[]} */
export const everyFile = () => folder.families.flatMap((family) => family.files);
export const files = () => everyFile().filter((file) => file.id);
const withVersions = () => folder.families.filter((family) => family.versions);

/** Whether a file is a shared way or a property's exceptions, which are never dealt as they are. */
export const isOfAGroup = (key) => folder.groups.some((group) => group.key === (key.includes("/") ? key.split("/")[0] : "."));

export const fileOf = (key) => files().find((file) => file.key === key);

/** Choices with the same label each get the file or folder that they stand for. */
function toldApart(choices) {
  const counts = new Map();
  for (const [, label] of choices) counts.set(label, (counts.get(label) ?? 0) + 1);
  const place = (reference) => reference.replace(/^\w+:(\.\/\/)?/, "").replace("//", ", ").replace(/^\.$/, "this folder");
  return choices.map(([reference, label]) => [reference, counts.get(label) > 1 ? `${label} (${place(reference)})` : label]);
}

export function rulesetChoices({ except } = {}) {
  const dealt = files().filter(({ key }) => !isOfAGroup(key)).map((file) => [`file:${file.key}`, `${file.title}, version ${file.version}`]);
  const shared = folder.groups.map((group) => [`file:${group.shared.key}`, `${group.title}, shared way ${group.shared.version}`]);
  const own = toldApart([...dealt, ...shared]).filter(([reference]) => reference !== `file:${except}`);
  const groups = [...new Set(folder.shipped.map(({ group }) => group))].map((group) => ({
    label: `Shipped: ${group.toLowerCase()}`,
    choices: folder.shipped.filter((ruleset) => ruleset.group === group).map(({ id, title }) => [`shipped:${id}`, title]),
  }));
  return [{ label: "Your rulesets", choices: own }, ...groups];
}

/** For rounds that were dealt, a ruleset's versions come first: each round is then checked by its own. */
export const dealtChoices = () => [
  { label: "By the version in force at the time", choices: toldApart(withVersions().map((family) => [`versions:${family.versions}`, `${family.title}, all versions`])) },
  ...rulesetChoices(),
];

/** The choice if it is still on offer; otherwise the first that is. */
export function onOffer(choices, choice) {
  const values = choices.flatMap((group) => group.choices ?? [group]).map(([value]) => value);
  return values.includes(choice) ? choice : values[0];
}

const rulesetsOf = (reference) => [
  ...folder.shipped.filter(({ id }) => reference === `shipped:${id}`),
  ...files().filter(({ key }) => reference === `file:${key}`),
  ...withVersions().filter((family) => reference === `versions:${family.versions}`).flatMap((family) => family.files),
];

/** Who may sit and bank. Of several versions it is the newest's; with no rules chosen, that of a usual table. */
export const tableRulesOf = (reference) => rulesetsOf(reference).find(({ table }) => table)?.table ?? { seats: 6, banking: "allowed", co_banking: true, has_stake: false };

export function sideBetsOf(reference) {
  return [...new Map(rulesetsOf(reference).flatMap((ruleset) => ruleset.side_bets ?? []).map((bet) => [bet.id, bet])).values()];
}

/** The version that came before a file's, if there is one. */
export function versionBefore(key) {
  const versions = withVersions().find((family) => family.files.some((file) => file.key === key))?.files ?? [];
  const older = versions.slice(versions.findIndex((file) => file.key === key) + 1).filter((file) => file.effective);
  return older.find((file) => file.standing !== "withdrawn") ?? older[0];
}
