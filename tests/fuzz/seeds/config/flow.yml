%YAML 1.1
---
{always-run: ["#total", Empty], ignore: {files: ~}, expiry: {days: "3"}}
...
---
