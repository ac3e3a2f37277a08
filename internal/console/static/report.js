import { $ } from "./console.js";
import { heedKeys } from "./controls.js";

const report = $("#report");
if (report) {
  report.addEventListener("load", () => heedKeys(report.contentDocument));
  if (report.contentDocument.readyState === "complete") heedKeys(report.contentDocument);
  $("#print").addEventListener("click", () => report.contentWindow.print());
}
