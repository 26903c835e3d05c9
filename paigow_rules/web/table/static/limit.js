// Game > Bet Options: the personal maximum.

import { post } from "/shared/api.js";
import { openDialog } from "./dialog.js";
import { announce, html, put } from "/shared/dom.js";
import { showTime, t } from "./language.js";
import { dollars } from "./money.js";
import { refusalText, seat, step } from "./seat.js";

const field = (label, input) => html("label", {}, t(label), input);

function form(limit) {
  const pinBox = () => html("input", { type: "password", inputmode: "numeric", autocomplete: "off", required: "" });
  const maximum = html("input", { inputmode: "decimal", autocomplete: "off", required: limit.maximum ? undefined : "" });
  const [pin, again, alert] = [pinBox(), pinBox(), html("p", { role: "alert" })];
  const refuse = (error) => put(alert, refusalText(error));

  async function submit(event) {
    event.preventDefault();
    if (!limit.has_pin && pin.value !== again.value) return refuse({ code: "pins-differ" });
    if (await step(() => post("limit", { maximum: maximum.value.trim() || null, pin: pin.value }), refuse)) {
      openLimit();
      announce(standing(seat.state.limit));
    }
  }

  return html(
    "form",
    { class: "column", onsubmit: submit },
    field(limit.maximum ? "newMaximumOrNone" : "newMaximum", maximum),
    limit.has_pin ? field("pin", pin) : [field("choosePin", pin), field("repeatPin", again)],
    alert,
    html("button", { class: "primary" }, t("confirm")),
  );
}

const standing = ({ maximum }) => (maximum ? t("limitIs", { amount: dollars(maximum) }) : t("noLimit"));

export function openLimit() {
  const { limit } = seat.state;
  const place = openDialog(
    t("betOptions"),
    [
      html("h3", {}, standing(limit)),
      html("p", { class: "muted" }, t("limitText")),
      limit.locked_until ? html("p", { tabindex: -1 }, t("error.limit-locked", { time: showTime(limit.locked_until) })) : form(limit),
    ],
    { narrow: true },
  );
  place.querySelector("input, [tabindex]").focus();
}
