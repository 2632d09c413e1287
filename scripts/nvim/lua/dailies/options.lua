return {
  width = 32,
  auto_open = true,
  command = nil,
}
