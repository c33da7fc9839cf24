// Each host call, with the plain OpenCL that the shim performs for it.
{
  function stepsOf(steps) {
    return steps.flatMap(({ stage, code }, i) => [
      make("span.stage", stage !== steps[i - 1]?.stage && stage),
      make("code", code),
    ]);
  }

  const add = (heading, body) => byId("calls").append(make("li", make("div", heading), body));
  const addOnce = (when, steps) => add(make("span.faint", when), make("div.steps", stepsOf(steps)));

  const firstLaunch = data.calls.find((call) => call.isLaunch);
  if (data.calls.length) addOnce("Once, at the first call that needs the device", data.opening);
  for (const call of data.calls) {
    if (call === firstLaunch) addOnce("Once, at the first launch", data.building);
    const term = terms.get(call.term);
    const place = `${call.file === data.file ? "Line" : `${call.file}, line`} ${call.line}`;
    const counterpart = term.opencl === "none" ? "OpenCL has no counterpart." : ["Nearest in OpenCL: ", make("b.opencl", term.opencl), "."];
    add(
      [make("span.place.faint", place), make("code.cuda", call.text)],
      call.steps.length
        ? make("div.steps", stepsOf(call.steps))
        : make("p", `${term.meaning || term.entry.text} `, counterpart),
    );
  }
  if (data.calls.length) addOnce("Once, at exit", data.closing);
  else add("This file makes no runtime call, and launches no kernel.");
}
