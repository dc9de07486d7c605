quote: { large: "no" }
qoute: {}
