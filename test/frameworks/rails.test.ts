import { expectCalls } from "../support/expect-calls";
import { expectWiring } from "../support/expect-wiring";

const LOANS = "app/controllers/loans_controller.rb::LoansController";
const NOTES = "app/controllers/admin/notes_controller.rb::Admin.NotesController";
const CHECK = "app/controllers/concerns/checked.rb::Checked.check";

describe("Rails", () => {
  it("reads routes.rb, with the callbacks of each action", () =>
    expectWiring(
      {
        "config/routes.rb": `
          Rails.application.routes.draw do
            concern(:noted) { resources :notes, only: :index, module: :admin }
            root "loans#index"
            resources :loans, concerns: :noted do
              post :renew, on: :member
            end
            namespace :admin do
              get "all(.:format)" => "notes#index"
            end
          end`,
        "app/controllers/concerns/checked.rb": `
          module Checked
            included do
              before_action :check, except: %i[index] # => hook:Checked.check
            end
            def check; end
          end`,
        "app/controllers/loans_controller.rb": `
          class LoansController < ActionController::Base
            include Checked
            before_action :authenticate!, :only => [:renew]
            def index; end
            def show; end
            def renew
              RemindJob.perform_later # => task:app/jobs/remind_job.rb::RemindJob.perform
            end
          end`,
        "app/controllers/admin/notes_controller.rb": "module Admin\n class NotesController\n def index; end\n end\nend",
        "app/jobs/remind_job.rb": "class RemindJob < ActiveJob::Base\n def perform; end\nend",
        "test/loans_test.rb": `
          class LoansTest < ActionDispatch::IntegrationTest
            def test_all(loan)
              get "/loans/#{loan.id}" # => http:GET /loans/{id}
              post renew_loan_path(loan) # => http:POST /loans/{id}/renew
              get loan_notes_url(loan) # => http:GET /loans/{loan_id}/notes
            end
          end`,
      },
      [
        `GET / -> ${LOANS}.index`,
        `GET /loans -> ${LOANS}.index`,
        `GET /loans/{id} -> ${LOANS}.show [${CHECK}]`,
        `POST /loans/{id}/renew -> ${LOANS}.renew [${CHECK}, authenticate!]`,
        `GET /loans/{loan_id}/notes -> ${NOTES}.index`,
        `GET /admin/all -> ${NOTES}.index`,
        "task RemindJob -> app/jobs/remind_job.rb::RemindJob.perform",
      ],
    ));

  it("knows what finders, scopes and associations give", () =>
    expectCalls({
      "app.rb": `
        class Reader < ActiveRecord::Base
          has_many :entries
          scope :active, -> { all }
          def close; end
          def leave
            entries.first.close # -> Entry.close
          end
        end
        class Entry < ActiveRecord::Base
          belongs_to :owner, class_name: "Reader"
          def close; end
        end
        class Desk < ActionController::Base
          def run
            Entry.find(1).owner.close # -> Reader.close
            Reader.active.where(id: 1).first.close # -> Reader.close
            current_reader.entries.create.close # -> Entry.close
          end
        end`,
    }));
});
