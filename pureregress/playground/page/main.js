// Start the page: wait for Python, and then show the tab that the address names.

import { ask, connect } from "./ask_python.js";
import { byId, fillOptions } from "./elements.js";
import * as fit from "./fit_tab.js";
import { formula } from "./latex_to_mathml.js";
import * as practise from "./practise_tab.js";
import * as solve from "./solve_tab.js";
import { bindFields, field, onNewAddress, state, tellDropped, update } from "./state.js";

const TABS = { practise, solve, fit };
const NAMES = Object.keys(TABS);
let ready = false;

function showTab() {
  const open = NAMES.includes(state.tab) ? state.tab : NAMES[0];
  for (const name of NAMES) {
    byId(name).hidden = !ready || name !== open;
    byId(`tab-${name}`).setAttribute("aria-selected", name === open);
    byId(`tab-${name}`).tabIndex = name === open ? 0 : -1;
  }
  if (ready) return TABS[open].show();
}

function openTab(name) {
  update({ tab: name });
  tellDropped();
  showTab();
  byId(`tab-${name}`).focus();
}

NAMES.forEach((name, k) => {
  byId(`tab-${name}`).onclick = () => openTab(name);
  byId(`tab-${name}`).onkeydown = ({ key }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (move) openTab(NAMES.at((k + move) % NAMES.length));
  };
});
for (const place of document.querySelectorAll("[data-latex]")) {
  place.prepend(...formula(place.dataset.latex));
}
onNewAddress(showTab);
showTab();

await connect();
const topics = await ask({ task: "topics" });
if (!topics.error) {
  fillOptions(field("topic"), Object.entries(topics.practise));
  fillOptions(field("method"), Object.entries(topics.solve));
  bindFields();
  for (const tab of Object.values(TABS)) tab.start();
  ready = true;
  await showTab();
  if (state.tab === "fit") fit.arrive();
}
