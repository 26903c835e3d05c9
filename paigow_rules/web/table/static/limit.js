// Game > Bet Options: the personal maximum. A change holds for up to a week, so each one is confirmed.

import { announce, html, put } from "/shared/dom.js";
import { attempt, isOnShow, openDialog, showRefusal } from "./dialog.js";
import { showTime, t } from "./language.js";
import { cents, dollars } from "./money.js";
import { refresh, seat, step } from "./seat.js";
import { post } from "./server.js";

const BETWEEN_LOOKS = 3000;

const field = (label, input) => html("label", {}, t(label), input);
const standing = ({ maximum }) => (maximum ? t("limitIs", { amount: dollars(maximum) }) : t("noLimit"));

function confirmation({ maximum, locked_until: until }, confirm, goBack) {
  const { minimum } = seat.state.table;
  const values = { amount: maximum && dollars(maximum), minimum: dollars(minimum), time: showTime(until) };
  const stopsPlay = maximum && cents(maximum) < cents(minimum);
  return [
    html("p", { id: "limit-question" }, t(maximum ? "confirmLimit" : "confirmNoLimit", values), stopsPlay && html("b", { class: "bad" }, ` ${t("limitStopsPlay", values)}`)),
    html("div", { class: "row" }, html("button", { "aria-describedby": "limit-question", onclick: goBack }, t("goBack")), html("button", { class: "primary", onclick: confirm }, t("confirm"))),
  ];
}

function form(limit, onChanged) {
  const pinBox = () => html("input", { type: "password", inputmode: "numeric", autocomplete: "off", required: true });
  const maximum = html("input", { inputmode: "decimal", autocomplete: "off", required: !limit.maximum });
  const [pin, again, question, alert] = [pinBox(), pinBox(), html("div", { class: "column" }), html("div")];
  const boxes = html(
    "form",
    { class: "column", onsubmit: ask },
    field(limit.maximum ? "newMaximumOrNone" : "newMaximum", maximum),
    limit.has_pin ? field("pin", pin) : [field("choosePin", pin), field("repeatPin", again)],
    html("button", { class: "primary" }, t("continue")),
  );

  function goBack(error) {
    put(question);
    boxes.hidden = false;
    maximum.focus();
    if (error) showRefusal(alert, error);
  }

  async function ask(event) {
    event.preventDefault();
    if (!limit.has_pin && pin.value !== again.value) return showRefusal(alert, { code: "pins-differ" });
    await attempt(put(alert), async () => {
      const change = await post("limit/preview", { maximum: maximum.value.trim() || null, pin: pin.value });
      const confirm = async () => (await step(() => post("limit", { maximum: change.maximum, pin: pin.value }), goBack)) && onChanged();
      boxes.hidden = true;
      put(question, confirmation(change, confirm, () => goBack())).querySelector("button").focus();
    });
  }

  return [boxes, question, alert];
}

export function openLimit() {
  const place = openDialog(t("betOptions"), [], { narrow: true });

  function draw() {
    const { limit } = seat.state;
    const lock = limit.locked_until && html("p", { tabindex: -1 }, t("error.limit-locked", { time: showTime(limit.locked_until) }));
    put(place, html("h3", {}, standing(limit)), html("p", { class: "muted" }, t("limitText")), lock || form(limit, onChanged));
    place.querySelector("input, [tabindex]").focus();
    if (lock) watchTheWeek();
  }

  function onChanged() {
    draw();
    announce(standing(seat.state.limit));
  }

  async function watchTheWeek() {
    await refresh();
    if (!isOnShow(place)) return;
    if (seat.state.limit.locked_until) setTimeout(watchTheWeek, BETWEEN_LOOKS);
    else draw();
  }

  draw();
}
