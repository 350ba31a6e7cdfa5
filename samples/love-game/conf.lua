-- With `--headless` there is no window, and the shop is printed.
function love.conf(settings)
  local has_window = arg[#arg] ~= "--headless"
  settings.window.title = "The armoury"
  settings.modules.window, settings.modules.graphics = has_window, has_window
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end
