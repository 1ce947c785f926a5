// Starts the live board. Its controls hold all its state, and every change draws it again.

setUpMaps();
setUpPointing();
if (players.length > 0) setUpPosition();
keepInAddress(() => {
  showMap();
  showReading();
  if (players.length > 0) showPosition();
});
one("#live").hidden = false;
