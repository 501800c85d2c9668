// Keeps the live values fresh while the page is in view. Written for old phones' browsers.
(function () {
  var values = document.getElementById("live"), failed = document.getElementById("live-failed");
  var EVERY_MS = 10000, timer, request;

  function refresh() {
    clearTimeout(timer);
    if (request) {
      request.onloadend = null;
      request.abort();
    }
    if (document.hidden) return;
    request = new XMLHttpRequest();
    request.open("GET", values.getAttribute("data-from"));
    request.timeout = EVERY_MS;
    request.onloadend = function () {
      // The header tells the values from a sign-in page or a Wi-Fi portal, which also answer 200.
      var isFresh = request.status === 200 && request.getResponseHeader("X-Live-Values");
      if (isFresh) show(request.responseText);
      failed.hidden = Boolean(isFresh);
      values.className = isFresh ? "" : "outdated";
      timer = setTimeout(refresh, EVERY_MS);
    };
    request.send();
  }

  function show(html) {
    var focused = values.contains(document.activeElement) && document.activeElement.getAttribute("href");
    values.innerHTML = html;
    var again = focused && values.querySelector('a[href="' + focused + '"]');
    if (again) again.focus({ preventScroll: true });
  }

  document.addEventListener("visibilitychange", refresh);
  timer = setTimeout(refresh, EVERY_MS);
})();
