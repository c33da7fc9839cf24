// The glossary. It lists the entries, and a search also finds every name that they cover.
const mostResults = 60;
const keyOf = (text) => text.toLowerCase().replace(/[-_ ]/g, "");

// Lower for a closer match, and undefined for none.
function rankFor(term, query) {
  const isEntry = term.cuda === term.entry.cuda;
  const names = [term.cuda, term.opencl, term.hip, ...(isEntry ? term.entry.also : [])].map(keyOf);
  const prose = isEntry ? `${term.entry.text} ${term.entry.trap}` : term.meaning;
  const tests = [
    names[0] === query,
    names.includes(query),
    names.some((name) => name.includes(query)),
    keyOf(prose).includes(query),
  ];
  const rank = tests.indexOf(true);
  return rank < 0 ? undefined : 2 * rank + !isEntry;
}

function cardOf(term) {
  const { cuda, opencl } = term.entry.example;
  return make(
    "details.entry.card",
    make("summary", pairOf(term.cuda, term.opencl)),
    explanationOf(term),
    make("div.examples", make("pre.from", cuda), make("pre.to", opencl)),
    make("p.faint", `HIP: ${term.hip}`),
  );
}

function searchFor(text) {
  byId("search").value = text;
  const query = keyOf(text);
  if (!query) {
    const sections = Map.groupBy(data.entries, (entry) => entry.section);
    const cardsOf = (section) => section.map((entry) => cardOf(terms.get(entry.cuda)));
    byId("entries").replaceChildren(
      ...[...sections].flatMap(([title, section]) => [make("h3", title), ...cardsOf(section)]),
    );
    byId("count").textContent = `${entries.size} entries. A search looks through ${terms.size} names.`;
    return;
  }
  const found = [...terms.values()]
    .map((term) => ({ term, rank: rankFor(term, query) }))
    .filter(({ rank }) => rank !== undefined)
    .sort((a, b) => a.rank - b.rank);
  const cards = found.slice(0, mostResults).map(({ term }) => cardOf(term));
  if (cards.length) cards[0].open = true;
  byId("entries").replaceChildren(...cards);
  const cut = found.length > mostResults ? `, of which these are the closest ${mostResults}` : "";
  byId("count").textContent = found.length ? `${found.length} found${cut}.` : "Nothing found.";
}

byId("search").oninput = (event) => searchFor(event.target.value);
searchFor("");
