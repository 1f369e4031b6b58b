// The gates of qelib1.inc and stdgates.inc in terms of ry, rz, u3, cx and gphase, each with the
// global phase of Qiskit's matrix for it, and then Braket's gates.
#pragma once

#include <string_view>

namespace qixel::qasm {

inline constexpr std::string_view kStandardGates = R"(
gate U(t, p, l) a { u3(t, p, l) a; }
gate u(t, p, l) a { u3(t, p, l) a; }
gate u2(p, l) a { u3(pi / 2, p, l) a; }
gate p(l) a { u3(0, 0, l) a; }
gate u1(l) a { p(l) a; }
gate phase(l) a { p(l) a; }
gate id a { }
gate u0(n) a { }
gate x a { u3(pi, 0, pi) a; }
gate y a { u3(pi, pi / 2, pi / 2) a; }
gate z a { p(pi) a; }
gate h a { u3(pi / 2, 0, pi) a; }
gate s a { p(pi / 2) a; }
gate sdg a { p(-pi / 2) a; }
gate t a { p(pi / 4) a; }
gate tdg a { p(-pi / 4) a; }
gate rx(t) a { u3(t, -pi / 2, pi / 2) a; }
gate sx a { rx(pi / 2) a; gphase(pi / 4); }
gate sxdg a { rx(-pi / 2) a; gphase(-pi / 4); }

gate CX a, b { cx a, b; }
gate cy a, b { sdg b; cx a, b; s b; }
gate cz a, b { ry(pi / 2) b; cx a, b; ry(-pi / 2) b; }
gate ch a, b { ry(pi / 4) b; cx a, b; ry(-pi / 4) b; }
gate swap a, b { cx a, b; cx b, a; cx a, b; }
gate cry(t) a, b { ry(t / 2) b; cx a, b; ry(-t / 2) b; cx a, b; }
gate crz(t) a, b { rz(t / 2) b; cx a, b; rz(-t / 2) b; cx a, b; }
gate crx(t) a, b { s b; cry(t) a, b; sdg b; }
gate cp(l) a, b { crz(l) a, b; p(l / 2) a; }
gate cu1(l) a, b { cp(l) a, b; }
gate cphase(l) a, b { cp(l) a, b; }
gate csx a, b { crx(pi / 2) a, b; t a; }
gate cu3(t, p, l) a, b {
  rz((l - p) / 2) b; cx a, b; rz(-(l + p) / 2) b; ry(-t / 2) b; cx a, b; ry(t / 2) b; rz(p) b;
  p((l + p) / 2) a;
}
gate cu(t, p, l, g) a, b { cu3(t, p, l) a, b; p(g) a; }
gate rzz(t) a, b { cx a, b; rz(t) b; cx a, b; }
gate rxx(t) a, b { cx a, b; rx(t) a; cx a, b; }

gate _ccp(l) a, b, c {
  crz(l / 2) b, c; cx a, c; rz(-l / 4) c; cx b, c; rz(l / 4) c; cx b, c; cx a, c; cp(l / 2) a, b;
}
gate ccx a, b, c {
  h c; cx b, c; tdg c; cx a, c; t c; cx b, c; tdg c; cx a, c; t c; h c; cp(pi / 2) a, b;
}
gate cswap a, b, c { cx c, b; ccx a, b, c; cx c, b; }
gate _c3p(l) a, b, c, d {
  cp(l / 2) c, d; ccx a, b, c; cp(-l / 2) c, d; ccx a, b, c; _ccp(l / 2) a, b, d;
}
gate c3x a, b, c, d { h d; _c3p(pi) a, b, c, d; h d; }
gate c3sqrtx a, b, c, d { h d; _c3p(pi / 2) a, b, c, d; h d; }
gate c4x a, b, c, d, e {
  h e; cp(pi / 2) d, e; c3x a, b, c, d; cp(-pi / 2) d, e; c3x a, b, c, d; _c3p(pi / 2) a, b, c, e;
  h e;
}
gate _tcx a, b { t b; cx a, b; tdg b; }
gate rccx a, b, c { h c; _tcx b, c; cx a, c; _tcx b, c; h c; }
gate rc3x a, b, c, d {
  h d; _tcx c, d; h d; cx a, d; _tcx b, d; cx a, d; _tcx b, d; h d; _tcx c, d; h d;
}

gate i a { }
gate si a { sdg a; }
gate ti a { tdg a; }
gate v a { sx a; }
gate vi a { sxdg a; }
gate phaseshift(l) a { p(l) a; }
gate prx(t, p) a { u3(t, p - pi / 2, pi / 2 - p) a; }
gate gpi(p) a { u3(pi, p, pi - p) a; }
gate gpi2(p) a { prx(pi / 2, p) a; }
gate cnot a, b { cx a, b; }
gate ccnot a, b, c { ccx a, b, c; }
gate cv a, b { csx a, b; }
gate cphaseshift(l) a, b { cp(l) a, b; }
gate xx(t) a, b { rxx(t) a, b; }
gate yy(t) a, b { sdg a; sdg b; rxx(t) a, b; s a; s b; }
gate zz(t) a, b { rzz(t) a, b; }
gate xy(t) a, b { xx(-t / 2) a, b; yy(-t / 2) a, b; }
gate iswap a, b { xy(pi) a, b; }
gate ecr a, b { s a; rx(pi / 2) b; cx a, b; x a; }
gate ms(p, l, t) a, b { rz(-p) a; rz(-l) b; xx(t) a, b; rz(p) a; rz(l) b; }
)";

}  // namespace qixel::qasm
