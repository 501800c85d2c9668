// Hides the fields that a column's choice makes needless.
for (const column of document.querySelectorAll(".column")) {
  const target = column.querySelector(".target select");
  const update = () => {
    for (const field of column.querySelectorAll(".if-new")) field.hidden = target.value !== "new";
    for (const field of column.querySelectorAll(".if-used")) field.hidden = target.value === "ignore";
  };
  target.addEventListener("change", update);
  update();
}
