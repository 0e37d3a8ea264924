"""Checks that the patched DOM equals the view drawn afresh."""

WATCH_PATCHES = """(() => {
    const tree = (root) => [...root.childNodes].flatMap(node => {
        if (!(node instanceof Element)) return [node.data];
        // A running clock has gone on since it was drawn.
        if (node.matches(".clock.runs")) return ["a clock"];
        // The player unfolds details, and what is typed is newer than the model.
        const attributes = [...node.attributes].filter(({name}) => name !== "open")
            // morphdom marks the first option where none is chosen, which means the same.
            .filter(({name}) => name !== "selected" || node.index > 0)
            .map(({name, value}) => `${name}="${value}"`).sort();
        const inside = node.matches("textarea") ? [] : tree(node);
        const tag = node.localName;
        return [`<${[tag, ...attributes].join(" ")}>`, ...inside, `</${tag}>`];
    });
    const choices = (root) => [...root.querySelectorAll("[type=checkbox], [type=radio], select")]
        .filter(control => control.closest("[data-change], [data-press]"))
        .map(({name, checked, value}) => `${name}=${value} ${checked}`);
    const differences = (where, shown, drawn) => {
        const at = [...shown, null].findIndex((part, index) => part !== (drawn[index] ?? null));
        return at < 0 ? [] : [`${where} has ${shown[at]} in place of ${drawn[at]}`];
    };
    const staleParts = (parts, read) => parts.flatMap(([id, markup]) => {
        const shown = document.getElementById(id);
        const drawn = id === "title" ? document.createElement("div") : shown.cloneNode();
        drawn.innerHTML = markup;
        return differences(`#${id}`, read(shown), read(drawn));
    });
    const checker = (shape, place) => `${shape} ${place.match(/-?[0-9.]+/g).map(Math.round)}`;

    const found = new Set();
    window.staleAfterPatches = () => [...found].filter(fault => found.delete(fault));
    window.staleNow = () => {
        const {html, svg, attributes, sprites, status} = JSON.parse(window.drawAfresh());
        const checkers = [...document.getElementById("checker-layer").children]
            .map(each => checker(each.getAttribute("href"), each.style.transform));
        const said = document.getElementById("status").textContent;
        return [
            ...staleParts([...html, ...svg], tree),
            ...staleParts(html, choices),
            ...attributes.flatMap(([[id, name], value]) => differences(`${name} of #${id}`,
                [document.getElementById(id).getAttribute(name)], [value])),
            ...differences("#status", [said], [status ?? ""]),
            ...differences("#checker-layer", checkers.sort(),
                sprites.map(([, [at, shape]]) => checker(shape, `${at}`)).sort()),
        ];
    };

    let host;
    Object.defineProperty(window, "backgammonHost", {
        get: () => host,
        set(real) {
            const patch = (changes) => {
                real.patch(changes);
                const {html = []} = JSON.parse(changes);
                for (const fault of staleParts(html, tree)) found.add(fault);
            };
            host = Object.create(real, {
                patch: {value: patch},
                forPython: {value: () => ({...real.forPython(real), patch})},
            });
        },
    });
})()"""
"""A script for a new page. It checks each patch at once, since the next may hide its fault."""


def stale_parts(page):
    """What differs now, and what differed after any patch since the last call."""
    return page.evaluate("[...new Set([...staleAfterPatches(), ...staleNow()])]")
