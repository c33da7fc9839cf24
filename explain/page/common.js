// The page's data, and the parts that several sections build from it.
const data = JSON.parse(document.getElementById("data").textContent);
const entries = new Map(data.entries.map((entry) => [entry.cuda, entry]));
const terms = new Map(
  data.terms.map(([cuda, opencl, hip, entry, meaning]) => [
    cuda,
    { cuda, opencl, hip, meaning, entry: entries.get(entry) },
  ]),
);

const byId = (id) => document.getElementById(id);

// An element such as "p.faint". Strings among the children become text, never markup.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

function pairOf(cuda, opencl) {
  return make(
    "span.pair",
    cuda && make("b.cuda", cuda),
    cuda && opencl && make("span.faint", " → "),
    opencl && make("b.opencl", opencl),
  );
}

function explanationOf(term) {
  const { text, trap } = term.entry;
  return [
    term.meaning && make("p", term.meaning),
    make("p", text),
    trap && make("p.trap", make("b", "Trap "), trap),
  ];
}

byId("file").textContent = data.file;
document.title = `${data.file}: from CUDA to OpenCL`;
