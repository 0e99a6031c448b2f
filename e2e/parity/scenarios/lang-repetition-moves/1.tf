# Blocks with and without repetition.
module "a" {
  source = "./unit"
}

module "b" {
  source = "./unit"
  count  = 2
}

module "c" {
  source   = "./unit"
  for_each = toset(["p", "q"])
  text     = each.key
}

module "d" {
  source = "./unit"
}

resource "terraform_data" "e" {
}

resource "terraform_data" "f" {
  count = 2
}

resource "terraform_data" "g" {
  for_each = toset(["p"])
}

resource "terraform_data" "h" {
  count = 2
}

output "texts" {
  value = [module.a.text, module.b[*].text, module.c["p"].text]
}
