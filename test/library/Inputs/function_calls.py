"""Lists a call of every maths function, intrinsic and portable PTX instruction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import tables


@dataclass
class Call:
    label: str
    # Statements that end by assigning to RESULT; `in` holds the arguments.
    code: str
    # For a function that need not round as CUDA's does, its type: f, d, h or b.
    approximate: str = ""
    # Near its zeros, only the absolute error is small.
    absolute: bool = False

    @property
    def limit(self) -> int:
        """The difference allowed, in units of the last place."""
        # CUDA documents 5e-12 for these Bessel functions, and 2^-11 for its fast tanh.
        if re.match(r"[jy][01n]\(", self.label):
            return 22500
        if re.match("__tanhf|ptx tanh", self.label):
            return 4096
        # OpenCL allows its built-ins 16, and CUDA's have errors of their own.
        return 24


APPROXIMATE = re.compile(
    r"(a?(sin|cos|tan)h?|atan2|(sin|cos)pi|r?cbrt|rsqrt|r?hypot|r?norm.*|erf.*|exp.*|log(1p|2|10)?"
    r"|[lt]gamma|pow|[jy][01n]|cyl_bessel_i.)f?|__(sin|cos|tanh?|exp(10)?|log\d*|pow|fdivide)f"
)
ABSOLUTE = re.compile(r"([jy][01n]|lgamma)f?|__(sin|cos|tan|log\d*)f")

# Outside these ranges CUDA promises nothing, or docs/accuracy.md names the difference.
DOMAINS = {
    "jn|yn|jnf|ynf": ["in.r[0] % 12", "fabsf(fmodf({}, 200)) + 0.25f"],
    "r(hypot|norm.d)f?": ["{} / 4"] * 4,
    "__sinf|__cosf": ["fmodf({}, 3)"],
    "__tanf": ["fmodf({}, 1)"],
    "__expf|__exp10f": ["fmodf({}, 4)"],
    "__powf": ["fabsf(fmodf({}, 4)) + 0.5f", "fmodf({}, 2)"],
    "__fdividef": ["fmodf({}, 1e9f)", "1 + fabsf(fmodf({}, 1e9f))"],
    "__fns": ["{}", "{} % 32", "{} % 9"],
}

# What is left open: which true value, the sign of fmin(0, -0), and abs(INT_MIN) once widened.
RESULTS = {".*signbit.*": "!!{}", "f?(min|max)f?": "{} + 0", "abs": "{} + 0u"}

ARGUMENTS = {
    "float": "in.f[#]",
    "double": "in.d[#]",
    "char4": "*(const char4 *)&in.r[#]",
    "uchar4": "*(const uchar4 *)&in.r[#]",
    "short2": "*(const short2 *)&in.r[#]",
    "ushort2": "*(const ushort2 *)&in.r[#]",
}

MODES = ["rn", "rz", "ru", "rd"]


def argument(kind: str, position: int) -> str:
    pool = "l" if "long" in kind else "r"
    return ARGUMENTS.get(kind, f"({kind})in.{pool}[#]").replace("#", str(position))


def table_calls() -> Iterator[Call]:
    for table in ["maths", "device_maths", "min_max", "conversion", "integer", "simd"]:
        for row in tables.builtins(table):
            # sqrt(float) is the same row as sqrtf, and the next function has those with pointers.
            is_skipped = table.endswith("maths") and row.parameters[-1] == "float"
            is_skipped &= not re.match(r".*f$|is|signbit|abs|pow", row.name) or row.name == "erf"
            # CUDA has no isnormal.
            is_skipped |= row.name == "isnormal"
            if is_skipped or any("*" in each for each in row.parameters):
                continue
            arguments = [argument(kind, i) for i, kind in enumerate(row.parameters)]
            for names, forms in DOMAINS.items():
                if re.fullmatch(names, row.name):
                    arguments = [form.format(a) for form, a in zip(forms, arguments, strict=False)]
            value = f"{row.name}({', '.join(arguments)})"
            for names, form in RESULTS.items():
                value = form.format(value) if re.fullmatch(names, row.name) else value
            yield Call(
                f"{row.name}({','.join(row.parameters)})",
                f"RESULT({value});",
                row.result[0] if APPROXIMATE.fullmatch(row.name) else "",
                bool(ABSOLUTE.fullmatch(row.name)),
            )


def pointer_calls() -> Iterator[Call]:
    for real, f in [("float", "f"), ("double", "")]:
        kind = real[0]
        x, y = f"in.{kind}[0]", f"in.{kind}[1]"
        pair = f"make_cu{real.title()}Complex(fmod{f}({x}, 4.0{f}), fmod{f}({y}, 4.0{f}))"
        other = f"make_cu{real.title()}Complex(1.5, fmod{f}(in.{kind}[2], 4.0{f}))"
        for label, code, approximate in [
            ("frexp#", f"int e; RESULT(frexp#({x}, &e));", ""),
            ("frexp#.exponent", f"int e; frexp#({x}, &e); RESULT(isfinite({x}) ? e : 0);", ""),
            ("modf#", f"{real} whole; RESULT(modf#({x}, &whole));", ""),
            ("modf#.whole", f"{real} whole; modf#({x}, &whole); RESULT(whole);", ""),
            ("remquo#", f"int q; RESULT(remquo#({x}, {y}, &q));", ""),
            ("remquo#.quotient", f"int q; RESULT(isnan(remquo#({x}, {y}, &q)) ? 0 : q % 8);", ""),
            ("sincos#.sin", f"{real} s, c; sincos#({x}, &s, &c); RESULT(s);", kind),
            ("sincos#.cos", f"{real} s, c; sincos#({x}, &s, &c); RESULT(c);", kind),
            ("sincospi#.sin", f"{real} s, c; sincospi#({x}, &s, &c); RESULT(s);", kind),
            ("sincospi#.cos", f"{real} s, c; sincospi#({x}, &s, &c); RESULT(c);", kind),
            ("norm#", f"RESULT(norm#(4, in.{kind}));", kind),
            ("rnorm#", f"RESULT(rnorm#(4, in.{kind}));", kind),
            ("cuCabs#", f"RESULT(cuCabs#({pair}));", kind),
            ("cuCmul#", f"RESULT(cuCmul#({pair}, {other}).x);", kind),
            ("cuCdiv#", f"RESULT(cuCdiv#({pair}, {other}).y);", kind),
            ("cuCfma#", f"RESULT(cuCfma#({pair}, {other}, {pair}).y);", kind),
        ]:
            yield Call(label.replace("#", f), code.replace("#", f), approximate, "cuC" in label)
    for name in ["__vibmax", "__vibmin"]:
        for kind in ["s32", "u32", "s16x2", "u16x2"]:
            flags = "&p, &q" if "x" in kind else "&p"
            call = f"bool p, q = false; Word x = {name}_{kind}(in.r[0], in.r[1], {flags});"
            yield Call(f"{name}_{kind}", call + " RESULT(x * 4 + p * 2 + q);")


def float16_calls(name: str, pair: str, pool: str) -> Iterator[Call]:
    def call(function: str, kinds: str, approximate: str = "") -> Call:
        forms = {
            "1": f"__ushort_as_{name}(in.{pool}[#])",
            "2": f"*(const {pair} *)&in.{pool}[#]",
            "f": "in.f[#]",
            "d": "in.d[#]",
            "r": "in.r[#]",
            "l": "in.l[#]",
        }
        arguments = ", ".join(forms[kind].replace("#", str(i)) for i, kind in enumerate(kinds))
        return Call(f"{function}<{name}>", f"RESULT({function}({arguments}));", approximate)

    yield call(f"__{name}2float", "1")
    yield call(f"__double2{name}", "d")
    yield call(f"__floats2{name}2_rn", "ff")
    yield call(f"__{name}22float2", "2")
    for mode in MODES:
        yield call(f"__float2{name}_{mode}", "f")
        for integer in ["short", "ushort", "int", "uint", "ll", "ull"]:
            yield call(f"__{name}2{integer}_{mode}", "1")
            yield call(f"__{integer}2{name}_{mode}", "l" if "ll" in integer else "r")
    for n, kind in [("", "1"), ("2", "2")]:
        for operation in ["add", "sub", "mul"]:
            for suffix in ["", "_rn", "_sat"]:
                yield call(f"__h{operation}{n}{suffix}", kind * 2)
        for suffix in ["", "_sat", "_relu"]:
            yield call(f"__hfma{n}{suffix}", kind * 3)
        for extreme in [f"min{n}", f"max{n}", f"min{n}_nan", f"max{n}_nan", f"{n}div"]:
            yield call(f"__h{extreme}", kind * 2)
        for unary in ["neg", "abs", "isnan"]:
            yield call(f"__h{unary}{n}", kind)
    for test in ["eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu"]:
        yield call(f"__h{test}", "11")
        for form in [f"__h{test}2", f"__hb{test}2", f"__h{test}2_mask"]:
            yield call(form, "22")
    yield call("__hisinf", "1")
    yield call("__hcmadd", "222")
    yield call(f"__lows2{name}2", "22")
    yield call(f"__highs2{name}2", "22")
    yield call("__lowhigh2highlow", "2")
    for exact in ["ceil", "floor", "rint", "trunc"]:
        yield call(f"h{exact}", "1")
        yield call(f"h2{exact}", "2")
    for rounded in "cos exp exp10 exp2 log log10 log2 rcp rsqrt sin sqrt tanh".split():
        yield call(f"h{rounded}", "1", name[0])


# For each letter of the PTX table: the C type, the constraint and the argument.
REGISTERS = {
    "h": ("unsigned short", "h", "(unsigned short)in.r[#]"),
    "r": ("unsigned", "r", "in.r[#]"),
    "l": ("Word", "l", "in.l[#]"),
    "f": ("float", "f", "in.f[#]"),
    "d": ("double", "d", "in.d[#]"),
    "p": ("unsigned", "r", "in.r[#] & 1"),
}


def ptx_call(opcode: str, kind: str, operands: str, opencl: str) -> Call:
    sized = {"16": "h", "32": "r", "64": "l"}
    main = {"f32": "f", "f64": "d", "pred": "p"}.get(kind) or sized[kind[-2:]]
    letters = {"T": main, "W": "r" if main == "h" else "l", "i": "r", "I": "l"}
    registers = [letters.get(letter, letter) for letter in operands]
    names = [f"p{i}" if each == "p" else f"%{i}" for i, each in enumerate(registers)]
    sources = [REGISTERS[each][2].replace("#", str(i)) for i, each in enumerate(registers[1:])]
    if opcode in ["div", "rem"]:
        sources[1] = f"({REGISTERS[main][0]})({sources[1]} % 1000 + 1)"
    if opcode == "fns":
        sources[1:] = ["in.r[1] % 32", "(int)in.r[2] % 9"]
    if opcode in ["bfe", "bfi"]:
        sources[-2:] = [f"{each} % 80" for each in sources[-2:]]
    if opcode == "lop3":
        names[4] = "0xca"
    if opcode in ["sin.approx", "cos.approx"]:
        sources[0] = "fmodf(in.f[0], 3)"
    if opcode in ["div.approx", "div.full"]:
        sources[1] = "1 + fabsf(fmodf(in.f[1], 1e9f))"

    before = [
        f"setp.ne.u32 p{i}, %{i}, 0;" for i, each in enumerate(registers) if i and each == "p"
    ]
    after = ["selp.u32 %0, 1, 0, p0;"] if registers[0] == "p" else []
    if "carry" in opencl:
        step = "sub" if "sub" in opcode else "add"
        before.append(f".reg .{kind} t; {step}.cc.{kind} t, %2, %1;")
        after = [f"{step}c.{kind} %0, %0, 0;"] if ".cc" in opcode else []
    if "p" in registers:
        before.insert(0, ".reg .pred p0, p1, p2, p3;")
    text = " ".join([*before, f"{opcode}.{kind} {', '.join(names)};", *after])
    inputs = ", ".join(
        f'"{REGISTERS[r][1]}"({s})' for r, s in zip(registers[1:], sources, strict=True)
    )
    result, constraint, _ = REGISTERS[registers[0]]
    shown = "__ushort_as_half(x)" if opcode.endswith(".f16") else "x"
    shown += " + 0" * (opcode in ["min", "max"])
    return Call(
        f"ptx {opcode}.{kind}",
        f'{result} x; asm("{{ {text} }}" : "={constraint}"(x) : {inputs}); RESULT({shown});',
        main if re.search("approx|full", opcode) else "",
        bool(re.match("sin|cos|lg2", opcode)),
    )


def ptx_calls() -> Iterator[Call]:
    for opcode, starts, operands, opencl in tables.ptx_instructions():
        # `cvta` gives an address, which no other device shares.
        if operands[0] == "-" or "S" in operands or "active" in opencl or "cvta" in opcode:
            continue
        for start in starts.split():
            kinds = [start + bits for bits in ["16", "32", "64"]] if len(start) == 1 else [start]
            for kind in kinds:
                # PTX has only a coarser rcp.approx.ftz.f64.
                if (opcode, kind) != ("rcp.approx", "f64"):
                    yield ptx_call(opcode, kind, operands, opencl)
    yield ptx_call("add.ftz", "f32", "TTT", "")
    yield ptx_call("add.sat", "f32", "TTT", "")


def all_calls() -> list[Call]:
    return [
        *table_calls(),
        *pointer_calls(),
        *float16_calls("half", "__half2", "halves"),
        *float16_calls("bfloat16", "__nv_bfloat162", "bfloats"),
        *ptx_calls(),
    ]
