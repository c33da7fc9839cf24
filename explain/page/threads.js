// The picture of a grid, in which choosing a thread shows its indices.
{
  const axes = ["x", "y", "z"];
  const limits = { grid: [2 ** 31 - 1, 65535, 65535], block: [1024, 1024, 64] };
  const example = { grid: [4, 2, 1], block: [16, 4, 1] };
  const mostThreads = 1024;
  const warpSize = 32;
  const form = byId("sizes");
  const launches = data.calls.filter((call) => call.isLaunch);
  const sizes = {};
  const chosen = {};

  const volumeOf = ([x, y, z]) => x * y * z;
  const inputsOf = (name) => [...form.elements[name].elements];

  function showIndices() {
    const { grid, block } = sizes;
    const rows = [];
    for (const [d, a] of axes.entries()) {
      if (d > 0 && grid[d] * block[d] === 1) continue;
      const [group, item] = [chosen.grid[d], chosen.block[d]];
      const call = (name) => `${terms.get(name).opencl}(${d})`;
      rows.push(
        [`threadIdx.${a}`, call("threadIdx"), item],
        [`blockIdx.${a}`, call("blockIdx"), group],
        [`blockDim.${a}`, call("blockDim"), block[d]],
        [`gridDim.${a}`, call("gridDim"), grid[d]],
        [`blockIdx.${a} * blockDim.${a} + threadIdx.${a}`, `get_global_id(${d})`, group * block[d] + item],
        [`gridDim.${a} * blockDim.${a}`, `get_global_size(${d})`, grid[d] * block[d]],
      );
    }
    const rank = rankOf(chosen.block, block);
    rows.push(
      ["warp", "sub-group, if 32 wide", Math.floor(rank / warpSize)],
      ["lane", "place in it", rank % warpSize],
    );
    const rowOf = (cells) => make("tr", cells.map((cell) => make("td", String(cell))));
    byId("indices").tBodies[0].replaceChildren(...rows.map(rowOf));
  }

  function rankOf([x, y, z], [width, height]) {
    return x + width * (y + height * z);
  }

  // Draws as much of the grid or block as `most` allows, around the chosen cell.
  function draw(name, element, most) {
    const size = sizes[name];
    const from = chosen[name].map((at, d) => at - (at % most[d]));
    const to = from.map((start, d) => Math.min(start + most[d], size[d]));
    const layers = [];
    for (let z = from[2]; z < to[2]; z++) {
      const cells = [];
      for (let y = from[1]; y < to[1]; y++)
        for (let x = from[0]; x < to[0]; x++) cells.push(cellOf(name, [x, y, z]));
      const layer = make("div.layer", cells);
      const columns = to[0] - from[0];
      layer.style.setProperty("--columns", size[1] === 1 ? Math.min(columns, warpSize) : columns);
      layers.push(layer);
    }
    const hidden = volumeOf(size) - volumeOf(to.map((end, d) => end - from[d]));
    if (hidden) layers.push(make("p.faint", `The arrow keys reach ${hidden.toLocaleString("en")} more.`));
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(...layers);
    if (hadFocus) element.querySelector("[aria-pressed=true]").focus();
  }

  function cellOf(name, place) {
    const size = sizes[name];
    const label = place.filter((_, d) => d === 0 || size[d] > 1).join(",");
    const cell = make("button", name === "grid" && label);
    const isChosen = place.every((at, d) => at === chosen[name][d]);
    cell.title = cell.ariaLabel = `${name === "grid" ? "block" : "thread"} ${label}`;
    cell.ariaPressed = isChosen;
    cell.tabIndex = isChosen ? 0 : -1;
    cell.classList.toggle("odd", name === "block" && rankOf(place, size) % (2 * warpSize) >= warpSize);
    cell.onclick = () => choose(name, place);
    cell.onkeydown = (event) => {
      const moves = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1],
                      PageUp: [2, -1], PageDown: [2, 1] };
      if (!(event.key in moves)) return;
      event.preventDefault();
      let [d, step] = moves[event.key];
      // A long row is folded, so up and down move along it.
      if (d === 1 && size[1] === 1) [d, step] = [0, step * warpSize];
      if (place[d] + step >= 0 && place[d] + step < size[d]) choose(name, place.with(d, place[d] + step));
    };
    return cell;
  }

  function choose(name, place) {
    chosen[name] = place;
    draw("grid", byId("blocks"), [8, 4, 2]);
    draw("block", byId("items"), limits.block);
    showIndices();
  }

  function resize() {
    const [grid, block] = ["grid", "block"].map((name) => inputsOf(name).map((input) => input.valueAsNumber));
    if (!inputsOf("grid").concat(inputsOf("block")).every((input) => input.validity.valid) ||
        volumeOf(block) > mostThreads) {
      byId("caption").textContent = `CUDA refuses those sizes: each is at least 1, and a block has at most ${mostThreads} threads.`;
      return;
    }
    Object.assign(sizes, { grid, block });
    const count = Math.max(1, axes.findLastIndex((_, d) => grid[d] * block[d] > 1) + 1);
    const list = (size) => size.slice(0, count).join(" × ");
    byId("caption").textContent =
      `CUDA's grid of ${list(grid)} blocks of ${list(block)} threads is OpenCL's global size of ` +
      `${list(grid.map((blocks, d) => blocks * block[d]))} with a local size of ${list(block)}.`;
    chosen.grid = grid.with(0, Math.min(1, grid[0] - 1)).fill(0, 1);
    choose("block", [Math.min(3, block[0] - 1), 0, 0]);
  }

  function showLaunch(launch) {
    const unknown = ["grid", "block"].filter((name) => !launch?.[name].length);
    for (const name of ["grid", "block"])
      for (const [d, input] of inputsOf(name).entries())
        input.value = (unknown.includes(name) ? example : launch)[name][d];
    // The example block has two dimensions, which would misread a launch that has one.
    for (const name of launch ? unknown : [])
      inputsOf(name).forEach((input, d) => (input.value = d ? 1 : volumeOf(example[name])));
    resize();
    if (launch && unknown.length)
      byId("caption").append(` The size of the ${unknown.join(" and of the ")} is known only at run time, so this is an example.`);
  }

  for (const name of ["grid", "block"])
    for (const [d, axis] of axes.entries()) {
      const settings = { type: "number", min: 1, max: limits[name][d], required: true, oninput: resize };
      form.elements[name].append(make("label", axis, Object.assign(make("input"), settings)));
    }
  const select = form.querySelector("select");
  select.append(...launches.map((launch) => make("option", `${launch.name}, line ${launch.line}`)));
  select.onchange = () => showLaunch(launches[select.selectedIndex]);
  form.onsubmit = (event) => event.preventDefault();
  byId("launches").hidden = !launches.length;
  showLaunch(launches[0]);
}
