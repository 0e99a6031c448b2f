# It is back.
data "terraform_remote_state" "other" {
  backend  = "local"
  config   = { path = "other.json" }
  defaults = { extra = 1, plain = "unused" }
}

resource "terraform_data" "plain" {
  input = [data.terraform_remote_state.other.outputs.plain, data.terraform_remote_state.other.outputs.extra]
}

resource "terraform_data" "secret" {
  input = data.terraform_remote_state.other.outputs.secret
}
