(keyword) @keyword
(comment) @comment
(string) @string
(symbol) @string
(number) @constant.numeric
(column) @variable.parameter
(name) @constant
