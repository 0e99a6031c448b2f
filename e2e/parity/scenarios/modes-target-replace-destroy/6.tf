# Everything comes back.
resource "terraform_data" "a" {
  input = "2"
}

resource "terraform_data" "b" {
  input = "2${terraform_data.a.output}"
}

resource "terraform_data" "c" {
  input = "2"
}

resource "terraform_data" "d" {
  input = terraform_data.b.id
}

output "a" {
  value = terraform_data.a.output
}

output "both" {
  value = [terraform_data.b.output, terraform_data.c.output]
}

output "constant" {
  value = 1
}
