// The style sheet of a page. Every rule is under .rmtcert, so that it reaches nothing else in a notebook.
#pragma once

#include <string_view>

namespace rmtcert::report {

inline constexpr std::string_view page_style = R"(
.rmtcert{font:16px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,Helvetica,Arial,sans-serif;color:#1c2430;
background:#fff;max-width:66rem;margin:0 auto;padding:1em clamp(.4em,3vw,2em) 3em;overflow-wrap:break-word}
.rmtcert h1{font-size:1.8em;line-height:1.2;margin:.6em 0 .2em}
.rmtcert h2{font-size:1.3em;margin:1.8em 0 .5em;padding-bottom:.2em;border-bottom:1px solid #d5dae0}
.rmtcert h3{font-size:1.05em;margin:1.4em 0 .4em}
.rmtcert p,.rmtcert li,.rmtcert figcaption{max-width:52rem}
.rmtcert ul{padding-left:1.3em}
.rmtcert li{margin:.4em 0}
.rmtcert .subtitle{color:#55606e;margin-top:0}
.rmtcert .caption,.rmtcert figcaption{color:#55606e;font-size:.88em;margin:.4em 0 1em}
.rmtcert .callout{padding:.7em 1em;border-left:4px solid #6b7480;border-radius:3px;background:#f3f5f7}
.rmtcert pre{font:.82em/1.45 ui-monospace,Menlo,Consolas,monospace;background:#f3f5f7;color:inherit;padding:.6em .8em;
border-radius:3px;white-space:pre-wrap;overflow-wrap:anywhere}
.rmtcert .scroll{container-type:inline-size;overflow-x:auto;margin:.8em 0}
.rmtcert table{border-collapse:collapse;font-size:.86em;font-variant-numeric:tabular-nums;color:inherit}
.rmtcert th,.rmtcert td{padding:.3em .65em;text-align:left;vertical-align:top;border-bottom:1px solid #e6e9ed}
.rmtcert td{white-space:pre-line}
.rmtcert th{vertical-align:bottom;border-bottom:2px solid #9aa3ae}
.rmtcert .number{text-align:right;white-space:nowrap}
.rmtcert th.number{white-space:normal}
.rmtcert .long{min-width:14em}
.rmtcert .endless{overflow-wrap:anywhere}
.rmtcert .whole{white-space:nowrap}
.rmtcert nav{margin:1em 0}
.rmtcert nav ol{columns:20em;margin:.3em 0}
.rmtcert nav li{margin:.1em 0}
.rmtcert a{color:#005a8e}
.rmtcert .good{background:#e2f0fa;border-left-color:#0072b2}
.rmtcert .warning{background:#fdf3d7;border-left-color:#e69f00}
.rmtcert .bad{background:#fadbc8;border-left-color:#d55e00}
.rmtcert figure{margin:1.2em 0}
.rmtcert .charts{display:grid;gap:1em 1.5em;grid-template-columns:repeat(auto-fit,minmax(min(100%,22rem),1fr))}
.rmtcert .charts>svg{width:100%;max-width:37rem;height:auto}
.rmtcert details{margin:.6em 0}
.rmtcert summary{cursor:pointer;color:#005a8e}
@media print{.rmtcert figure{break-inside:avoid}}
)";

/// Where a table is wider than the page, each row becomes a block of labelled cells.
inline constexpr std::string_view stacked_style = R"(@container(max-width:{0}em){{
.rmtcert .w{0},.rmtcert .w{0} tbody{{display:block}}.rmtcert .w{0} thead{{display:none}}
.rmtcert .w{0} tr{{display:flex;flex-wrap:wrap;padding:.3em 0;border-bottom:2px solid #d5dae0}}
.rmtcert .w{0} td{{border:0;text-align:left;padding:.2em .5em}}.rmtcert .w{0} td:empty{{display:none}}
.rmtcert .w{0} .long{{min-width:0;flex-basis:100%}}
.rmtcert .w{0} td::before{{content:attr(data-name);display:block;color:#55606e;font-size:.85em}}}}
)";

}  // namespace rmtcert::report
