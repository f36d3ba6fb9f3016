# pandoc's options for every page. ${.} is this file's directory.
to: html5
template: ${.}/page.template
filters:
  - ${.}/search.lua
  - ${.}/quiz.lua
  - ${.}/layout.lua
  - ${.}/code.lua
table-of-contents: true
toc-depth: 2
wrap: none
# Browsers draw MathML themselves, so the pages need no script.
html-math-method:
  method: mathml
