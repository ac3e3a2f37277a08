package browser

import (
	"strings"

	"github.com/chromedp/chromedp"
)

// ClickAgain is the second click of a double click, at a pixel.
func (b *Tab) ClickAgain(x, y float64) { b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2))) }

// Middle is the pixel that Click would click. It stays of use while the page is busy.
func (b *Tab) Middle(words string) (x, y float64) {
	b.t.Helper()
	at := await[[2]float64](b, "middleOf", words)
	return at[0], at[1]
}

// Reload loads the page again.
func (b *Tab) Reload() { b.do(chromedp.Reload()) }

// ScaleUp makes the screen that of the same laptop at 125%, which is 1093 pixels wide.
func (b *Tab) ScaleUp() { b.do(chromedp.EmulateViewport(1093, 526)) }

// misfits lists what sticks out of its card, is cut off, or is squeezed until its words break.
const misfits = `(() => {
	const faults = [], all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
	if (document.documentElement.scrollWidth > innerWidth) faults.push("it is wider than the screen");
	if (document.querySelector(".top").offsetHeight > 64) faults.push("its top bar wraps");
	for (const node of all(".card :is(table, button, input, select)")) {
		if (node.getBoundingClientRect().right > node.closest(".card").getBoundingClientRect().right) faults.push("this sticks out: " + node.outerHTML.slice(0, 80));
	}
	for (const node of all("th, td, td input[inputmode]")) {
		if (node.scrollWidth > node.clientWidth + 1) faults.push("this is cut off: " + node.outerHTML.slice(0, 80));
	}
	for (const cell of all("th, td")) {
		const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), range = new Range();
		while (texts.nextNode()) for (const {0: word, index} of texts.currentNode.data.matchAll(/(?<!\S)\w{2,16}(?!\w)/g)) {
			range.setStart(texts.currentNode, index), range.setEnd(texts.currentNode, index + word.length);
			if (range.getClientRects().length > 1) faults.push("this word is broken: " + word);
		}
	}
	return faults;
})()`

// Fits takes a screenshot, and fails the test if the page or a table is too wide for its place.
func (b *Tab) Fits(name string) {
	b.t.Helper()
	b.Until("settled()")
	b.screenshot(name)
	if faults := Eval[[]string](b, misfits); len(faults) > 0 {
		b.t.Errorf("the page %s:\n%s", name, strings.Join(faults, "\n"))
	}
}
