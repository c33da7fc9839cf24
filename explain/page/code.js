// The listings, and the note on the term that the reader points at.
{
  // In the order of Token::Kind.
  const kinds = ["word", "literal", "comment", "punctuation"];
  const marksOfNote = data.notes.map(() => []);
  let lit = [];

  function describe(note) {
    const term = terms.get(note.term);
    const names = [["CUDA", term.cuda], ["OpenCL", term.opencl], ["HIP", term.hip]];
    const kept = note.isKept && "The port keeps this name, and the shim provides it.";
    const reason = note.reason && `${note.reason[0].toUpperCase()}${note.reason.slice(1)}.`;
    const link = make("a", "Examples in the glossary");
    link.href = "#glossary";
    link.onclick = () => searchFor(term.cuda);
    return make(
      "article",
      make("h3", note.isKept ? pairOf(note.cuda) : pairOf(note.cuda, note.opencl)),
      (kept || reason) && make("p.reason", kept || reason),
      explanationOf(term),
      make("dl", names.flatMap(([side, name]) => [make("dt", side), make("dd", name)])),
      link,
    );
  }

  function light(notes) {
    for (const mark of lit) mark.classList.remove("lit");
    lit = notes.flatMap((note) => marksOfNote[note]);
    for (const mark of lit) mark.classList.add("lit");
    byId("note").replaceChildren(...notes.map((note) => describe(data.notes[note])));
    byId("note").classList.toggle("open", notes.length > 0);
  }

  function pieceOf([text, kind, notes]) {
    if (!notes.length) return make(`span.${kinds[kind]}`, text);
    const mark = make("mark", text);
    mark.tabIndex = 0;
    mark.setAttribute("aria-describedby", "note");
    mark.onmouseenter = mark.onfocus = mark.onclick = () => light(notes);
    for (const note of notes) marksOfNote[note].push(mark);
    return mark;
  }

  function cellOf(line, side) {
    if (!line) return make(`div.line.${side}.empty`);
    const cell = make(`div.line.${side}`, make("code", line.pieces.map(pieceOf)));
    cell.dataset.number = line.number;
    return cell;
  }

  function rowOf({ cuda, port, leftOut }) {
    if (leftOut) {
      const lines = leftOut === 1 ? "line" : "lines";
      const gap = make("div.line.from.faint", `⋯ ${leftOut} more ${lines} of device code`);
      return make("div.row", gap, cellOf(null, "to"));
    }
    if (!cuda && !port) return make("div.between");
    const row = make("div.row", cellOf(cuda, "from"), cellOf(port, "to"));
    const isSame = row.firstChild.textContent.trim() === row.lastChild.textContent.trim();
    row.classList.toggle("same", Boolean(cuda && port) && isSame);
    return row;
  }

  for (const { cudaFile, portFile, isDevice, rows } of data.listings) {
    const titles = make(
      "div.row.titles",
      make("h2", make("b.cuda", "CUDA "), cudaFile),
      make("h2", make("b.opencl", isDevice ? "OpenCL C " : "Host C++ "), portFile),
    );
    byId("listings").append(make("div.listing.card", titles, rows.map(rowOf)));
  }
  if (data.helpers.length) {
    const summary = make("summary", `${data.helpers.length} lines of helpers and set-up, in a file that the kernels include`);
    const lines = data.helpers.map((line) => cellOf(line, "helper"));
    byId("listings").append(make("details.listing.card", summary, lines));
  }

  // On a narrow screen the note covers the foot of the page, so it must be easy to put away.
  const putAway = () => byId("note").classList.remove("open");
  addEventListener("keydown", (event) => event.key === "Escape" && putAway());
  addEventListener("click", (event) => event.target.closest("mark, #note article > :not(a)") || putAway());
}
